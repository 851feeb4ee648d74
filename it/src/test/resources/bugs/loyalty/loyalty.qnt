/// A loyalty programme. Points last for the month they are earned in and the next, and the oldest are spent first.
module loyalty {
  type Result = Ok | Duplicate | NotFound | NotEnough | TierTooLow | OverAllowance | SameMember
  type Tier = Basic | Silver | Gold
  type Reward = Coffee | Lounge
  /// `old` points expire at the end of this month, `fresh` ones a month later.
  type Points = { old: int, fresh: int }
  type Account = {
    points: Points,
    // Points of refunded orders that had already been spent.
    debt: int,
    tier: Tier,
    spend: int,
    previousSpend: int,
    sentThisMonth: int,
    canCancel: bool,
    // What cancelling the latest redemption would give back.
    redeemed: Points,
  }
  type Order = { id: int, member: str, amount: int, earned: int, month: int }

  pure val MEMBERS = Set("ann", "bob")
  pure val ORDER_IDS = 1.to(3)
  pure val RATE = Map(Basic -> 1, Silver -> 2, Gold -> 3)
  pure val PRICE = Map(Coffee -> 3, Lounge -> 6)
  pure val ALLOWANCE = 4
  pure val QUARTER = 3
  pure val NO_POINTS: Points = { old: 0, fresh: 0 }

  var month: int
  var accounts: str -> Account
  /// The orders of this month and the last. Older ones cannot be refunded, and their ids are free again.
  var orders: Set[Order]
  var lastResult: Result

  pure def lesser(a: int, b: int): int = if (a < b) a else b
  pure def total(p: Points): int = p.old + p.fresh
  pure def plus(p: Points, q: Points): Points = { old: p.old + q.old, fresh: p.fresh + q.fresh }
  pure def minus(p: Points, q: Points): Points = { old: p.old - q.old, fresh: p.fresh - q.fresh }
  pure def aged(p: Points): Points = { old: p.fresh, fresh: 0 }

  /// The oldest `n` points, or all if there are fewer.
  pure def oldest(p: Points, n: int): Points =
    { old: lesser(p.old, n), fresh: lesser(p.fresh, n - lesser(p.old, n)) }

  /// Points pay off debt before they can be used.
  pure def settled(a: Account): Account = {
    val paid = a.points.oldest(a.debt)
    { ...a, points: a.points.minus(paid), debt: a.debt - paid.total() }
  }

  pure def credited(a: Account, p: Points): Account = settled({ ...a, points: a.points.plus(p) })

  /// A tier holds for the quarter in which it is reached and the next.
  pure def ranked(a: Account): Account = {
    val best = if (a.spend > a.previousSpend) a.spend else a.previousSpend
    { ...a, tier: if (best >= 120) Gold else if (best >= 60) Silver else Basic }
  }

  action init = all {
    month' = 0,
    accounts' = MEMBERS.mapBy(_ => {
      points: NO_POINTS, debt: 0, tier: Basic, spend: 0, previousSpend: 0,
      sentThisMonth: 0, canCancel: false, redeemed: NO_POINTS,
    }),
    orders' = Set(),
    lastResult' = Ok,
  }

  action decline(reason: Result): bool =
    all { lastResult' = reason, accounts' = accounts, orders' = orders, month' = month }

  action book(newAccounts: str -> Account, newOrders: Set[Order]): bool =
    all { lastResult' = Ok, accounts' = newAccounts, orders' = newOrders, month' = month }

  /// Earns at the rate of the tier held before the purchase.
  action purchase(id: int, member: str, amount: int): bool = {
    val a = accounts.get(member)
    val earned = amount / 10 * RATE.get(a.tier)
    if (orders.exists(o => o.id == id)) decline(Duplicate)
    else book(
      accounts.set(member, ranked({ ...a, spend: a.spend + amount }).credited({ old: 0, fresh: earned })),
      orders.union(Set({ id: id, member: member, amount: amount, earned: earned, month: month })))
  }

  /// Takes the points back from the order's own month first. What the member no longer has becomes debt.
  action refund(id: int): bool =
    if (not(orders.exists(o => o.id == id))) decline(NotFound)
    else {
      val order = orders.filter(o => o.id == id).getOnlyElement()
      val a = accounts.get(order.member)
      val own = if (order.month == month) { old: 0, fresh: lesser(a.points.fresh, order.earned) }
        else { old: lesser(a.points.old, order.earned), fresh: 0 }
      val charged = settled({ ...a, points: a.points.minus(own), debt: a.debt + order.earned - own.total() })
      val reduced = if (order.month / QUARTER == month / QUARTER) { ...charged, spend: a.spend - order.amount }
        else { ...charged, previousSpend: a.previousSpend - order.amount }
      book(accounts.set(order.member, ranked(reduced)), orders.exclude(Set(order)))
    }

  action redeem(member: str, reward: Reward): bool = {
    val a = accounts.get(member)
    val paid = a.points.oldest(PRICE.get(reward))
    if (reward == Lounge and a.tier == Basic) decline(TierTooLow)
    else if (paid.total() < PRICE.get(reward)) decline(NotEnough)
    else book(accounts.set(member, { ...a, points: a.points.minus(paid), canCancel: true, redeemed: paid }), orders)
  }

  /// Reverses the latest redemption. Its points keep their expiry, so some may be gone.
  action cancelRedemption(member: str): bool = {
    val a = accounts.get(member)
    if (not(a.canCancel)) decline(NotFound)
    else book(accounts.set(member, credited({ ...a, canCancel: false, redeemed: NO_POINTS }, a.redeemed)), orders)
  }

  /// The points keep their expiry and do not count towards a tier.
  action transfer(sender: str, recipient: str, points: int): bool = {
    val a = accounts.get(sender)
    val moved = a.points.oldest(points)
    if (sender == recipient) decline(SameMember)
    else if (a.sentThisMonth + points > ALLOWANCE) decline(OverAllowance)
    else if (moved.total() < points) decline(NotEnough)
    else book(
      accounts
        .set(sender, { ...a, points: a.points.minus(moved), sentThisMonth: a.sentThisMonth + points })
        .set(recipient, accounts.get(recipient).credited(moved)),
      orders)
  }

  action endMonth = all {
    month' = month + 1,
    accounts' = MEMBERS.mapBy(m => {
      val a = accounts.get(m)
      val older = { ...a, points: a.points.aged(), redeemed: a.redeemed.aged(), sentThisMonth: 0 }
      if ((month + 1) % QUARTER == 0) ranked({ ...older, spend: 0, previousSpend: a.spend }) else older
    }),
    orders' = orders.filter(o => o.month == month),
    lastResult' = Ok,
  }

  action step = any {
    nondet id = ORDER_IDS.oneOf()
    nondet member = MEMBERS.oneOf()
    nondet amount = Set(20, 50).oneOf()
    purchase(id, member, amount),
    nondet id = ORDER_IDS.oneOf()
    refund(id),
    nondet member = MEMBERS.oneOf()
    nondet reward = PRICE.keys().oneOf()
    redeem(member, reward),
    nondet member = MEMBERS.oneOf()
    cancelRedemption(member),
    nondet sender = MEMBERS.oneOf()
    nondet recipient = MEMBERS.oneOf()
    nondet points = Set(2, 4).oneOf()
    transfer(sender, recipient, points),
    endMonth,
  }

  invariant nothingNegative = MEMBERS.forall(m => {
    val a = accounts.get(m)
    Set(a.points.old, a.points.fresh, a.debt, a.spend, a.previousSpend).forall(n => n >= 0)
  })

  invariant debtorsHoldNoPoints = MEMBERS.forall(m => accounts.get(m).debt == 0 or accounts.get(m).points == NO_POINTS)
}
