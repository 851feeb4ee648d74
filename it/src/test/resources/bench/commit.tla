---- MODULE commit ----
EXTENDS Integers
Sites == 1..8
Yes(s) == [tag |-> "yes", site |-> s]
Commit == [tag |-> "commit", site |-> 0]
Abort == [tag |-> "abort", site |-> 0]
VARIABLES sites, decided, votes, network

Init == sites = [s \in Sites |-> "working"] /\ decided = FALSE /\ votes = {} /\ network = {}

Become(s, next) == sites' = [sites EXCEPT ![s] = next] /\ UNCHANGED <<decided, votes>>
Decide(m) == ~decided /\ decided' = TRUE /\ network' = network \cup {m} /\ UNCHANGED <<sites, votes>>

Next == \/ votes = Sites /\ Decide(Commit)
        \/ Decide(Abort)
        \/ \E s \in Sites :
             \/ sites[s] = "working" /\ Become(s, "prepared") /\ network' = network \cup {Yes(s)}
             \/ (IF sites[s] = "working" THEN TRUE ELSE Abort \in network) /\ Become(s, "aborted") /\ UNCHANGED network
             \/ Commit \in network /\ Become(s, "committed") /\ UNCHANGED network
             \/ ~decided /\ Yes(s) \in network /\ votes' = votes \cup {s} /\ UNCHANGED <<sites, decided, network>>

Inv == ~((\E s \in Sites : sites[s] = "committed") /\ (\E s \in Sites : sites[s] = "aborted"))
====
