/// An account with an overdraft, a maximum balance and a limit on each day's withdrawals.
module wallet {
  pure val MAX_BALANCE = 9000000000000000000
  pure val OVERDRAFT = 250000
  pure val DAILY_LIMIT = 1000000000000

  var balance: int
  var spent: int
  var accepted: bool

  action init = all { balance' = 0, spent' = 0, accepted' = true }

  action deposit(amount: int): bool = {
    val fits = balance + amount <= MAX_BALANCE
    all { balance' = if (fits) balance + amount else balance, spent' = spent, accepted' = fits }
  }

  action withdraw(amount: int): bool =
    if (amount <= balance + OVERDRAFT and spent + amount <= DAILY_LIMIT)
      all { balance' = balance - amount, spent' = spent + amount, accepted' = true }
    else
      all { balance' = balance, spent' = spent, accepted' = false }

  action startDay = all { balance' = balance, spent' = 0, accepted' = true }

  action step = {
    nondet amount = 1.to(MAX_BALANCE).oneOf()
    any { deposit(amount), withdraw(amount), startDay }
  }

  invariant withinLimits = -OVERDRAFT <= balance and balance <= MAX_BALANCE and spent <= DAILY_LIMIT
}
