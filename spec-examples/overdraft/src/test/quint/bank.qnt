/// Accounts that cannot be overdrawn. Each action is atomic, so the spec has no threads, locks or transactions.
module bank {
  pure val ACCOUNTS = Set("alice", "bob")
  pure val AMOUNTS = Set(50, 100)
  pure val OPENING_BALANCE = 100
  /// Keeps the model finite. The service has no such limit.
  pure val MAX_BALANCE = 300

  type Decision = Approved | Declined

  var balances: str -> int
  /// The result of the last withdrawal.
  var lastDecision: Decision

  action init = all {
    balances' = ACCOUNTS.mapBy(_ => OPENING_BALANCE),
    lastDecision' = Approved,
  }

  /// `POST /accounts/{account}/deposits`
  action deposit(account: str, amount: int): bool = all {
    balances.get(account) + amount <= MAX_BALANCE,
    balances' = balances.setBy(account, balance => balance + amount),
    lastDecision' = lastDecision,
  }

  /// `POST /accounts/{account}/withdrawals`
  action withdraw(account: str, amount: int): bool =
    if (balances.get(account) >= amount) all {
      balances' = balances.setBy(account, balance => balance - amount),
      lastDecision' = Approved,
    } else all {
      balances' = balances,
      lastDecision' = Declined,
    }

  action step = {
    nondet account = ACCOUNTS.oneOf()
    nondet amount = AMOUNTS.oneOf()
    any { deposit(account, amount), withdraw(account, amount) }
  }

  invariant noOverdraft = ACCOUNTS.forall(account => balances.get(account) >= 0)

  run insufficientFundsTest =
    init.then(withdraw("alice", 100)).then(withdraw("alice", 50)).expect(lastDecision == Declined)
}
