/// Money moves between accounts through a bounded queue, in records.
module transfers {
  type Transfer = { source: str, target: str, amount: int }

  pure val ACCOUNTS = Set("a", "b", "c", "d")

  var balances: str -> int
  var queue: List[Transfer]

  action init = all { balances' = ACCOUNTS.mapBy(_ => 3), queue' = [] }

  action send(source: str, target: str, amount: int): bool = all {
    source != target,
    balances.get(source) >= amount,
    balances' = balances.setBy(source, balance => balance - amount),
    queue' = queue.append({ source: source, target: target, amount: amount }),
  }

  action credit(account: str): bool = all {
    balances' = balances.setBy(account, balance => balance + queue.head().amount),
    queue' = queue.tail(),
  }

  action step = any {
    all {
      queue.length() < 3,
      nondet source = ACCOUNTS.oneOf()
      nondet target = ACCOUNTS.oneOf()
      nondet amount = 1.to(2).oneOf()
      send(source, target, amount),
    },
    all { queue != [], any { credit(queue.head().target), credit(queue.head().source) } },
  }

  invariant conserved =
    ACCOUNTS.fold(0, (sum, account) => sum + balances.get(account)) + queue.foldl(0, (sum, t) => sum + t.amount) == 12
}
