---- MODULE transfers ----
EXTENDS Integers, Sequences
Accounts == {"a", "b", "c", "d"}
VARIABLES balances, queue

Init == balances = [a \in Accounts |-> 3] /\ queue = <<>>

Send(source, target, amount) ==
  /\ source # target /\ balances[source] >= amount
  /\ balances' = [balances EXCEPT ![source] = @ - amount]
  /\ queue' = Append(queue, [source |-> source, target |-> target, amount |-> amount])

Credit(account) == balances' = [balances EXCEPT ![account] = @ + Head(queue).amount] /\ queue' = Tail(queue)

Next == \/ Len(queue) < 3 /\ \E source \in Accounts, target \in Accounts, amount \in 1..2 : Send(source, target, amount)
        \/ queue # <<>> /\ (Credit(Head(queue).target) \/ Credit(Head(queue).source))

RECURSIVE InFlight(_)
InFlight(i) == IF i = 0 THEN 0 ELSE queue[i].amount + InFlight(i - 1)
Inv == balances["a"] + balances["b"] + balances["c"] + balances["d"] + InFlight(Len(queue)) = 12
====
