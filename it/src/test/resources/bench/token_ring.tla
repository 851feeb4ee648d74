---- MODULE token_ring ----
EXTENDS Integers
Last == 6
Nodes == 0..Last
VARIABLES busy, tainted, holder, tokenTainted
vars == <<busy, tainted, holder, tokenTainted>>

Init == busy \in [Nodes -> BOOLEAN] /\ tainted \in [Nodes -> BOOLEAN] /\ holder \in Nodes /\ tokenTainted = TRUE

IsDirty == IF tokenTainted THEN TRUE ELSE tainted[holder]

Forward == /\ IF holder = 0 THEN IsDirty /\ holder' = Last /\ tokenTainted' = FALSE
              ELSE (busy[holder] => IsDirty) /\ holder' = holder - 1 /\ tokenTainted' = IsDirty
           /\ tainted' = [tainted EXCEPT ![holder] = FALSE]
           /\ UNCHANGED busy

Work(node) == /\ busy[node]
              /\ \/ \E peer \in Nodes \ {node} :
                      /\ busy' = [busy EXCEPT ![peer] = TRUE]
                      /\ tainted' = IF peer > node THEN [tainted EXCEPT ![node] = TRUE] ELSE tainted
                 \/ busy' = [busy EXCEPT ![node] = FALSE] /\ UNCHANGED tainted
              /\ UNCHANGED <<holder, tokenTainted>>

Next == Forward \/ \E node \in Nodes : Work(node)

Terminated == \A node \in Nodes : ~busy[node]
Detected == holder = 0 /\ ~IsDirty /\ ~busy[0]

Inv == Detected => Terminated
Spec == Init /\ [][Next]_vars /\ WF_vars(Forward)
Live == Terminated ~> Detected
====
