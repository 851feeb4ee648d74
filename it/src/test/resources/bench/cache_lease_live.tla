---- MODULE cache_lease_live ----
EXTENDS Integers
Readers == 1..3
Writers == 1..2
None == -1
VARIABLES database, entry, leases, readers, slots, readsLeft, writers

Init == /\ database = 0 /\ entry = None /\ leases = {}
        /\ readers = [r \in Readers |-> "idle"]
        /\ slots = [r \in Readers |-> None]
        /\ readsLeft = [r \in Readers |-> 3]
        /\ writers = [w \in Writers |-> "ready"]

Look(r) == /\ readers[r] = "idle" /\ readsLeft[r] > 0
           /\ readsLeft' = [readsLeft EXCEPT ![r] = @ - 1]
           /\ IF entry = None
                THEN leases' = leases \cup {r} /\ readers' = [readers EXCEPT ![r] = "missed"]
                ELSE UNCHANGED <<leases, readers>>
           /\ UNCHANGED <<database, entry, slots, writers>>

Load(r) == /\ readers[r] = "missed"
           /\ readers' = [readers EXCEPT ![r] = "loaded"]
           /\ slots' = [slots EXCEPT ![r] = database]
           /\ UNCHANGED <<database, entry, leases, readsLeft, writers>>

Fill(r) == /\ readers[r] = "loaded"
           /\ readers' = [readers EXCEPT ![r] = "idle"]
           /\ entry' = IF r \in leases THEN slots[r] ELSE entry
           /\ leases' = leases \ {r}
           /\ UNCHANGED <<database, slots, readsLeft, writers>>

Update(w) == /\ writers[w] = "ready"
             /\ writers' = [writers EXCEPT ![w] = "updated"]
             /\ database' = database + 1
             /\ UNCHANGED <<entry, leases, readers, slots, readsLeft>>

Delete(w) == /\ writers[w] = "updated"
             /\ writers' = [writers EXCEPT ![w] = "done"]
             /\ entry' = None /\ leases' = {}
             /\ UNCHANGED <<database, readers, slots, readsLeft>>

Next == \/ \E r \in Readers : Look(r) \/ Load(r) \/ Fill(r)
        \/ \E w \in Writers : Update(w) \/ Delete(w)

AllDone == /\ \A w \in Writers : writers[w] = "done"
           /\ \A r \in Readers : readers[r] = "idle" /\ readsLeft[r] = 0
Inv == AllDone => entry = None \/ entry = database

vars == <<database, entry, leases, readers, slots, readsLeft, writers>>
Spec == /\ Init /\ [][Next]_vars
        /\ \A r \in Readers : WF_vars(Look(r) \/ Load(r) \/ Fill(r))
        /\ \A w \in Writers : WF_vars(Update(w) \/ Delete(w))
Live == /\ \A r \in Readers : <>(readers[r] = "idle" /\ readsLeft[r] = 0)
        /\ \A w \in Writers : <>(writers[w] = "done")
====
