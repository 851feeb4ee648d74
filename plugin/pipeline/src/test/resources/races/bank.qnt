/// An account with guarded withdrawals, and lockers that the code assigns.
module bank {
  type Reply = Done | Balance(int) | Locker(int)

  var balance: int
  var freeLockers: Set[int]
  var reply: Reply

  action init = all { balance' = 0, freeLockers' = Set(1, 2, 3), reply' = Done }
  action deposit(amount: int): bool = all { balance' = balance + amount, freeLockers' = freeLockers, reply' = Done }
  action withdraw(amount: int): bool = all {
    balance >= amount,
    balance' = balance - amount,
    freeLockers' = freeLockers,
    reply' = Done,
  }
  action read = all { balance' = balance, freeLockers' = freeLockers, reply' = Balance(balance) }
  action rent = all {
    freeLockers != Set(),
    nondet locker = freeLockers.oneOf()
    all { balance' = balance, freeLockers' = freeLockers.exclude(Set(locker)), reply' = Locker(locker) },
  }

  action step = {
    nondet amount = 1.to(2).oneOf()
    any { deposit(amount), withdraw(amount), read, rent }
  }

  invariant isSolvent = balance >= 0
}
