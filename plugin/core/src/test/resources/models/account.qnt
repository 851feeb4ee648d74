module account {
  var balance: int
  var frozen: bool

  action init = all { balance' = 0, frozen' = false }
  action deposit(amount: int): bool = all { balance + amount <= 9, balance' = balance + amount, frozen' = frozen }
  action withdraw(amount: int): bool = all {
    not(frozen),
    amount <= balance,
    balance' = balance - amount,
    frozen' = frozen,
  }
  action freeze = all { balance >= 0, frozen' = true, balance' = balance }
  action step = {
    nondet amount = 1.to(3).oneOf()
    any { deposit(amount), withdraw(amount), freeze }
  }

  invariant solvent = balance >= 0
}
