/// An order book for one stock. Limit orders match by price, then time; the proceeds of a sale settle at the close.
module exchange {
  type Result = Ok | NoFunds | TooManyOrders | NotFound | NotOwner
  type Side = Buy | Sell
  type Asset = Cash | Shares
  /// `qty` is the part that is still open.
  type Order = { id: int, trader: str, side: Side, price: int, qty: int }
  type Account = { cash: int, shares: int, unsettled: int }
  type Book = Side -> List[Order]
  type Accounts = str -> Account

  pure val TRADERS = Set("ann", "bob")
  pure val PRICES = 1.to(2)
  pure val QUANTITIES = 1.to(2)
  pure val MAX_OPEN = 2
  pure val LAST_ID = 4
  pure val IDS = 1.to(LAST_ID)
  pure val CASH_LOT = 4
  pure val SHARE_LOT = 2
  pure val EMPTY_BOOK: Book = Map(Buy -> [], Sell -> [])

  /// Each side's orders, the next to trade first.
  var book: Side -> List[Order]
  var accounts: str -> Account
  var lastResult: Result

  pure def opposite(side: Side): Side = if (side == Buy) Sell else Buy

  /// Whether the order's limit allows a trade at this price.
  pure def accepts(order: Order, price: int): bool =
    if (order.side == Buy) price <= order.price else price >= order.price

  pure def enqueue(queue: List[Order], order: Order): List[Order] =
    queue.select(o => accepts(o, order.price)).append(order).concat(queue.select(o => not(accepts(o, order.price))))

  pure def without(b: Book, order: Order): Book = b.set(order.side, b.get(order.side).select(o => o.id != order.id))

  /// What an order reserves: cash for a bid, shares for an ask.
  pure def cost(order: Order): int = if (order.side == Buy) order.price * order.qty else order.qty

  pure def reserved(b: Book, trader: str, side: Side): int =
    b.get(side).select(o => o.trader == trader).foldl(0, (sum, o) => sum + cost(o))

  pure def trade(before: Accounts, buyer: str, seller: str, price: int, qty: int): Accounts =
    before
      .setBy(buyer, a => { ...a, cash: a.cash - price * qty, shares: a.shares + qty })
      .setBy(seller, a => { ...a, unsettled: a.unsettled + price * qty, shares: a.shares - qty })

  val orders = book.get(Buy).concat(book.get(Sell)).foldl(Set(), (acc, o) => acc.union(Set(o)))

  /// The lowest id that no resting order has.
  val freeId = IDS.exclude(orders.map(o => o.id)).fold(LAST_ID, (low, id) => if (id < low) id else low)

  def available(b: Book, trader: str, side: Side): int =
    (if (side == Buy) accounts.get(trader).cash else accounts.get(trader).shares) - reserved(b, trader, side)

  def orderWith(id: int): Order = orders.filter(o => o.id == id).getOnlyElement()

  def ownership(trader: str, id: int): Result =
    if (not(orders.exists(o => o.id == id))) NotFound else if (orderWith(id).trader == trader) Ok else NotOwner

  action init = all {
    book' = EMPTY_BOOK,
    accounts' = TRADERS.mapBy(_ => { cash: 0, shares: 0, unsettled: 0 }),
    lastResult' = Ok,
  }

  action refuse(result: Result): bool = all { lastResult' = result, book' = book, accounts' = accounts }

  /// Trades at the resting orders' prices, and rests what is left. The trader's own orders in the way are cancelled.
  action execute(b: Book, taker: Order): bool = {
    val swept = b.get(opposite(taker.side)).foldl({ left: taker.qty, kept: [], funds: accounts }, (s, maker) =>
      if (s.left == 0 or not(accepts(taker, maker.price))) { ...s, kept: s.kept.append(maker) }
      else if (maker.trader == taker.trader) s
      else {
        val n = if (s.left < maker.qty) s.left else maker.qty
        val buyer = if (taker.side == Buy) taker.trader else maker.trader
        val seller = if (taker.side == Buy) maker.trader else taker.trader
        {
          left: s.left - n,
          kept: if (n == maker.qty) s.kept else s.kept.append({ ...maker, qty: maker.qty - n }),
          funds: trade(s.funds, buyer, seller, maker.price, n),
        }
      })
    val own = if (swept.left == 0) b.get(taker.side) else b.get(taker.side).enqueue({ ...taker, qty: swept.left })
    all {
      book' = Map(taker.side -> own, opposite(taker.side) -> swept.kept),
      accounts' = swept.funds,
      lastResult' = Ok,
    }
  }

  action deposit(trader: str, asset: Asset): bool = all {
    accounts' = accounts.setBy(trader, a =>
      if (asset == Cash) { ...a, cash: a.cash + CASH_LOT } else { ...a, shares: a.shares + SHARE_LOT }),
    lastResult' = Ok,
    book' = book,
  }

  /// Pays out all the settled cash that no bid reserves.
  action withdraw(trader: str): bool =
    if (available(book, trader, Buy) == 0) refuse(NoFunds)
    else all {
      accounts' = accounts.setBy(trader, a => { ...a, cash: reserved(book, trader, Buy) }),
      lastResult' = Ok,
      book' = book,
    }

  action place(trader: str, side: Side, price: int, qty: int): bool = {
    val order = { id: freeId, trader: trader, side: side, price: price, qty: qty }
    if (orders.filter(o => o.trader == trader).size() >= MAX_OPEN) refuse(TooManyOrders)
    else if (cost(order) > available(book, trader, side)) refuse(NoFunds)
    else execute(book, order)
  }

  /// Sets the price and the open quantity. A new price or a larger quantity loses the order its place.
  action amend(trader: str, id: int, price: int, qty: int): bool =
    if (ownership(trader, id) != Ok) refuse(ownership(trader, id))
    else {
      val old = orderWith(id)
      val changed = { ...old, price: price, qty: qty }
      if (price == old.price and qty <= old.qty) all {
        book' = book.set(old.side, book.get(old.side).foldl([], (acc, o) => acc.append(if (o == old) changed else o))),
        lastResult' = Ok,
        accounts' = accounts,
      }
      else if (cost(changed) > available(book.without(old), trader, old.side)) refuse(NoFunds)
      else execute(book.without(old), changed)
    }

  action cancel(trader: str, id: int): bool =
    if (ownership(trader, id) != Ok) refuse(ownership(trader, id))
    else all { book' = book.without(orderWith(id)), lastResult' = Ok, accounts' = accounts }

  /// All orders expire, and the day's proceeds become cash.
  action closeDay = all {
    book' = EMPTY_BOOK,
    accounts' = TRADERS.mapBy(trader => {
      val a = accounts.get(trader)
      { ...a, cash: a.cash + a.unsettled, unsettled: 0 }
    }),
    lastResult' = Ok,
  }

  action step = any {
    nondet trader = TRADERS.oneOf()
    nondet asset = Set(Cash, Shares).oneOf()
    deposit(trader, asset),
    nondet trader = TRADERS.oneOf()
    withdraw(trader),
    nondet trader = TRADERS.oneOf()
    nondet side = Set(Buy, Sell).oneOf()
    nondet price = PRICES.oneOf()
    nondet qty = QUANTITIES.oneOf()
    place(trader, side, price, qty),
    nondet trader = TRADERS.oneOf()
    nondet id = IDS.oneOf()
    nondet price = PRICES.oneOf()
    nondet qty = QUANTITIES.oneOf()
    amend(trader, id, price, qty),
    nondet trader = TRADERS.oneOf()
    nondet id = IDS.oneOf()
    cancel(trader, id),
    closeDay,
  }

  invariant neverCrossed = tuples(orders, orders).forall(((a, b)) => a.side == b.side or not(accepts(a, b.price)))
  invariant ordersAreCovered = TRADERS.forall(t => available(book, t, Buy) >= 0 and available(book, t, Sell) >= 0)
}
