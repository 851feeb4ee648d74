---- MODULE election ----
EXTENDS Integers, FiniteSets
Servers == 1..3
MaxTerm == 3
MaxBacklog == 3
VARIABLES servers, network

Follow(term) == [role |-> "follower", term |-> term, votedFor |-> 0, votes |-> {}]
Broadcast(kind, term, source) == {[kind |-> kind, term |-> term, source |-> source, target |-> t] : t \in Servers \ {source}}

Init == servers = [s \in Servers |-> Follow(0)] /\ network = {}

Campaign(s) == LET term == servers[s].term + 1 IN
  /\ servers[s].role # "leader" /\ term <= MaxTerm /\ Cardinality(network) <= MaxBacklog
  /\ servers' = [servers EXCEPT ![s] = [role |-> "candidate", term |-> term, votedFor |-> s, votes |-> {s}]]
  /\ network' = network \cup Broadcast("request", term, s)

Lead(s) == /\ servers[s].role = "candidate" /\ 2 * Cardinality(servers[s].votes) > Cardinality(Servers)
           /\ servers' = [servers EXCEPT ![s].role = "leader"]
           /\ network' = network \cup Broadcast("heartbeat", servers[s].term, s)

Deliver(m, server, replies) == servers' = [servers EXCEPT ![m.target] = server] /\ network' = (network \ {m}) \cup replies

Receive(m) == LET server == IF m.term > servers[m.target].term THEN Follow(m.term) ELSE servers[m.target] IN
  IF m.term < server.term THEN Deliver(m, server, {})
  ELSE IF m.kind = "request" /\ server.votedFor = 0
    THEN Deliver(m, [server EXCEPT !.votedFor = m.source], {[kind |-> "vote", term |-> m.term, source |-> m.target, target |-> m.source]})
  ELSE IF m.kind = "vote" THEN Deliver(m, [server EXCEPT !.votes = @ \cup {m.source}], {})
  ELSE IF m.kind = "heartbeat" THEN Deliver(m, [server EXCEPT !.role = "follower"], {})
  ELSE Deliver(m, server, {})

Next == (\E s \in Servers : Campaign(s) \/ Lead(s)) \/ \E m \in network : Receive(m)

Inv == \A term \in 1..MaxTerm : Cardinality({s \in Servers : servers[s].role = "leader" /\ servers[s].term = term}) <= 1
====
