/// Transfers between three accounts. A frozen account cannot be debited.
module ledger {
  pure val ACCOUNTS = 0.to(2)
  var balances: int -> int
  var frozen: Set[int]
  var reply: int

  action init = all { balances' = ACCOUNTS.mapBy(_ => 4), frozen' = Set(), reply' = 0 }
  action transfer(source: int, target: int, amount: int): bool =
    if (source != target and not(frozen.contains(source)) and balances.get(source) >= amount)
      all {
        balances' = balances.setBy(source, old => old - amount).setBy(target, old => old + amount),
        frozen' = frozen,
        reply' = 1,
      }
    else all { balances' = balances, frozen' = frozen, reply' = 0 }
  action freeze(source: int): bool =
    all { balances' = balances, frozen' = frozen.union(Set(source)), reply' = balances.get(source) }
  action readBalance(source: int): bool = all { balances' = balances, frozen' = frozen, reply' = balances.get(source) }
  action sumBalances =
    all { balances' = balances, frozen' = frozen, reply' = ACCOUNTS.fold(0, (sum, id) => sum + balances.get(id)) }

  action step = {
    nondet source = ACCOUNTS.oneOf()
    nondet target = ACCOUNTS.oneOf()
    nondet amount = 1.to(3).oneOf()
    any { transfer(source, target, amount), freeze(source), readBalance(source), sumBalances }
  }

  invariant isSolvent = ACCOUNTS.forall(id => balances.get(id) >= 0)
}
