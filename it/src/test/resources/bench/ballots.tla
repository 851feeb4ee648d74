---- MODULE ballots ----
EXTENDS Integers, FiniteSets
Acceptors == 1..3
Ballots == 1..3
Values == 1..3
Quorums == {{1, 2}, {1, 3}, {2, 3}}
VARIABLES acceptors, network

Init == acceptors = [a \in Acceptors |-> [promised |-> 0, votedIn |-> 0, value |-> 0]] /\ network = {}

Send(kind, ballot, sender, votedIn, value) ==
  network' = network \cup {[kind |-> kind, ballot |-> ballot, sender |-> sender, votedIn |-> votedIn, value |-> value]}

Prepare(ballot) == Send("prepare", ballot, 0, 0, 0) /\ UNCHANGED acceptors

Promise(a, m) == /\ m.kind = "prepare" /\ m.ballot > acceptors[a].promised
                 /\ Send("promise", m.ballot, a, acceptors[a].votedIn, acceptors[a].value)
                 /\ acceptors' = [acceptors EXCEPT ![a].promised = m.ballot]

\* "= TRUE" makes TLC evaluate the guard once, and not branch on its witnesses.
Propose(ballot, value, quorum) ==
  /\ ~\E m \in network : m.kind = "propose" /\ m.ballot = ballot
  /\ LET promises == {m \in network : m.kind = "promise" /\ m.ballot = ballot /\ m.sender \in quorum}
     IN /\ Cardinality(promises) = Cardinality(quorum)
        /\ (\E m \in promises : (m.votedIn = 0 \/ m.value = value) /\ \A other \in promises : other.votedIn <= m.votedIn) = TRUE
  /\ Send("propose", ballot, 0, 0, value)
  /\ UNCHANGED acceptors

Vote(a, m) == /\ m.kind = "propose" /\ m.ballot >= acceptors[a].promised
              /\ Send("vote", m.ballot, a, 0, m.value)
              /\ acceptors' = [acceptors EXCEPT ![a] = [promised |-> m.ballot, votedIn |-> m.ballot, value |-> m.value]]

Next == \/ \E ballot \in Ballots : Prepare(ballot) \/ \E value \in Values, quorum \in Quorums : Propose(ballot, value, quorum)
        \/ \E a \in Acceptors, m \in network : Promise(a, m) \/ Vote(a, m)

IsChosen(value) == \E ballot \in Ballots : Cardinality({m \in network : m.kind = "vote" /\ m.ballot = ballot /\ m.value = value}) >= 2
Inv == Cardinality({value \in Values : IsChosen(value)}) <= 1
====
