/// Prepaid accounts. A merchant holds funds under a reference, captures them in parts, and may refund what it captured.
module wallet {
  type Result = Ok | Replayed | KeyConflict | InsufficientFunds | ReferenceInUse | NotFound | TooMuch | AlreadyExtended
  type Hold = { account: str, remaining: int, placedAt: int, expiresAt: int }
  type Payment = { account: str, captured: int, refunded: int }
  type Receipt = { account: str, key: str, amount: int }

  pure val ACCOUNTS = Set("a", "b")
  pure val KEYS = Set("k1", "k2")
  pure val REFERENCES = Set(1, 2)
  pure val AMOUNTS = Set(1, 3)
  pure val PARTS = Set(1, 2)
  pure val HOLD_TICKS = 2

  var now: int
  /// The money in each account, held or not.
  var balance: str -> int
  /// The money in each account that is not held.
  var available: str -> int
  /// The open holds, by reference.
  var holds: int -> Hold
  /// What was captured under each reference, until a new hold takes that reference.
  var payments: int -> Payment
  /// The deposits since the last tick. An idempotency key belongs to one account.
  var receipts: Set[Receipt]
  var lastResult: Result

  pure def without(entries: int -> a, gone: Set[int]): int -> a =
    entries.keys().exclude(gone).mapBy(ref => entries.get(ref))

  pure def plus(amounts: str -> int, account: str, amount: int): str -> int =
    amounts.setBy(account, old => old + amount)

  def isOpen(ref: int): bool = holds.keys().contains(ref)

  def heldBy(account: str, refs: Set[int]): int =
    refs.filter(ref => holds.get(ref).account == account).fold(0, (sum, ref) => sum + holds.get(ref).remaining)

  action init = all {
    now' = 0,
    balance' = ACCOUNTS.mapBy(_ => 0),
    available' = ACCOUNTS.mapBy(_ => 0),
    holds' = Map(),
    payments' = Map(),
    receipts' = Set(),
    lastResult' = Ok,
  }

  action answer(result: Result): bool = all {
    now' = now, balance' = balance, available' = available, holds' = holds, payments' = payments, receipts' = receipts,
    lastResult' = result,
  }

  action deposit(account: str, amount: int, key: str): bool = {
    val receipt = { account: account, key: key, amount: amount }
    if (receipts.contains(receipt)) answer(Replayed)
    else if (receipts.exists(r => r.account == account and r.key == key)) answer(KeyConflict)
    else all {
      balance' = balance.plus(account, amount),
      available' = available.plus(account, amount),
      receipts' = receipts.union(Set(receipt)),
      lastResult' = Ok,
      now' = now, holds' = holds, payments' = payments,
    }
  }

  action withdraw(account: str, amount: int): bool =
    if (amount > available.get(account)) answer(InsufficientFunds)
    else all {
      balance' = balance.plus(account, -amount),
      available' = available.plus(account, -amount),
      lastResult' = Ok,
      now' = now, holds' = holds, payments' = payments, receipts' = receipts,
    }

  action hold(ref: int, account: str, amount: int): bool =
    if (isOpen(ref)) answer(ReferenceInUse)
    else if (amount > available.get(account)) answer(InsufficientFunds)
    else all {
      available' = available.plus(account, -amount),
      holds' = holds.put(ref, { account: account, remaining: amount, placedAt: now, expiresAt: now + HOLD_TICKS }),
      payments' = payments.without(Set(ref)),
      lastResult' = Ok,
      now' = now, balance' = balance, receipts' = receipts,
    }

  /// A hold can be extended once, by one tick.
  action extend(ref: int): bool =
    if (not(isOpen(ref))) answer(NotFound)
    else if (holds.get(ref).expiresAt > holds.get(ref).placedAt + HOLD_TICKS) answer(AlreadyExtended)
    else all {
      holds' = holds.setBy(ref, h => { ...h, expiresAt: h.expiresAt + 1 }),
      lastResult' = Ok,
      now' = now, balance' = balance, available' = available, payments' = payments, receipts' = receipts,
    }

  /// The hold stays open until all of it is captured.
  action capture(ref: int, amount: int): bool =
    if (not(isOpen(ref))) answer(NotFound)
    else if (amount > holds.get(ref).remaining) answer(TooMuch)
    else {
      val h = holds.get(ref)
      val paid = if (payments.keys().contains(ref)) payments.get(ref) else { account: h.account, captured: 0, refunded: 0 }
      all {
        balance' = balance.plus(h.account, -amount),
        holds' = if (amount == h.remaining) holds.without(Set(ref)) else holds.set(ref, { ...h, remaining: h.remaining - amount }),
        payments' = payments.put(ref, { ...paid, captured: paid.captured + amount }),
        lastResult' = Ok,
        now' = now, available' = available, receipts' = receipts,
      }
    }

  action release(ref: int): bool =
    if (not(isOpen(ref))) answer(NotFound)
    else all {
      available' = available.plus(holds.get(ref).account, holds.get(ref).remaining),
      holds' = holds.without(Set(ref)),
      lastResult' = Ok,
      now' = now, balance' = balance, payments' = payments, receipts' = receipts,
    }

  action refund(ref: int, amount: int): bool =
    if (not(payments.keys().contains(ref))) answer(NotFound)
    else if (payments.get(ref).refunded + amount > payments.get(ref).captured) answer(TooMuch)
    else all {
      balance' = balance.plus(payments.get(ref).account, amount),
      available' = available.plus(payments.get(ref).account, amount),
      payments' = payments.setBy(ref, p => { ...p, refunded: p.refunded + amount }),
      lastResult' = Ok,
      now' = now, holds' = holds, receipts' = receipts,
    }

  /// Releases the holds that are due, and forgets the idempotency keys.
  action tick = {
    val due = holds.keys().filter(ref => holds.get(ref).expiresAt <= now + 1)
    all {
      now' = now + 1,
      available' = ACCOUNTS.mapBy(account => available.get(account) + heldBy(account, due)),
      holds' = holds.without(due),
      receipts' = Set(),
      lastResult' = Ok,
      balance' = balance, payments' = payments,
    }
  }

  action step = any {
    nondet account = ACCOUNTS.oneOf()
    nondet amount = AMOUNTS.oneOf()
    nondet key = KEYS.oneOf()
    deposit(account, amount, key),
    nondet account = ACCOUNTS.oneOf()
    nondet amount = AMOUNTS.oneOf()
    withdraw(account, amount),
    nondet ref = REFERENCES.oneOf()
    nondet account = ACCOUNTS.oneOf()
    nondet amount = AMOUNTS.oneOf()
    hold(ref, account, amount),
    nondet ref = REFERENCES.oneOf()
    extend(ref),
    nondet ref = REFERENCES.oneOf()
    nondet amount = PARTS.oneOf()
    capture(ref, amount),
    nondet ref = REFERENCES.oneOf()
    release(ref),
    nondet ref = REFERENCES.oneOf()
    nondet amount = PARTS.oneOf()
    refund(ref, amount),
    tick,
  }

  invariant neverOverdrawn = ACCOUNTS.forall(account => available.get(account) >= 0)
  invariant holdsAddUp = ACCOUNTS.forall(account => balance.get(account) == available.get(account) + heldBy(account, holds.keys()))
  invariant noOverdueHold = holds.keys().forall(ref => holds.get(ref).expiresAt > now)
  invariant refundsAreCovered = payments.keys().forall(ref => payments.get(ref).refunded <= payments.get(ref).captured)
}
