/// A warehouse that reserves stock for orders, and queues what it cannot reserve yet.
module warehouse {
  type Result = Ok | Backordered | TooManyOrders | BacklogFull | NotFound | TooMuch | NothingToDo | StillOpen
  /// `onHand` counts free and reserved units. Returned units are `quarantined` until they are inspected.
  type Stock = { onHand: int, free: int, quarantined: int }
  type Order = { sku: str, waiting: int, reserved: int, shipped: int, returned: int }

  pure val SKUS = Set("bolt", "nut")
  pure val QUANTITIES = Set(1, 2)
  pure val MAX_ORDERS = 3
  pure val IDS = 1.to(MAX_ORDERS)
  /// The most units of one item that orders may wait for.
  pure val MAX_BACKLOG = 4

  var stock: str -> Stock
  var orders: int -> Order
  /// The orders that wait for each item, oldest first.
  var backorders: str -> List[int]
  var lastResult: Result

  pure def smaller(a: int, b: int): int = if (a < b) a else b

  pure def without(book: int -> Order, id: int): int -> Order =
    book.keys().exclude(Set(id)).mapBy(other => book.get(other))

  def known(id: int): bool = orders.keys().contains(id)

  def total(sku: str, part: Order => int): int =
    orders.keys().filter(id => orders.get(id).sku == sku).fold(0, (sum, id) => sum + part(orders.get(id)))

  /// A new order gets the lowest id that is free.
  val freeId = range(1, MAX_ORDERS + 2).select(id => not(known(id))).head()

  action init = all {
    stock' = SKUS.mapBy(_ => { onHand: 0, free: 0, quarantined: 0 }),
    orders' = Map(),
    backorders' = SKUS.mapBy(_ => []),
    lastResult' = Ok,
  }

  action refuse(result: Result): bool = all {
    stock' = stock,
    orders' = orders,
    backorders' = backorders,
    lastResult' = result,
  }

  /// Hands the free units of `level` to the orders in `queue`, oldest first.
  action allocate(sku: str, level: Stock, book: int -> Order, queue: List[int]): bool = {
    val served = queue.foldl({ free: level.free, book: book }, (acc, id) => {
      val o = acc.book.get(id)
      val units = smaller(acc.free, o.waiting)
      { free: acc.free - units, book: acc.book.set(id, { ...o, waiting: o.waiting - units, reserved: o.reserved + units }) }
    })
    all {
      stock' = stock.set(sku, { ...level, free: served.free }),
      orders' = served.book,
      backorders' = backorders.set(sku, queue.select(id => served.book.get(id).waiting > 0)),
      lastResult' = Ok,
    }
  }

  action restock(sku: str, quantity: int): bool = {
    val s = stock.get(sku)
    allocate(sku, { ...s, onHand: s.onHand + quantity, free: s.free + quantity }, orders, backorders.get(sku))
  }

  action writeOff(sku: str, quantity: int): bool =
    if (quantity > stock.get(sku).free) refuse(TooMuch)
    else all {
      stock' = stock.setBy(sku, s => { ...s, onHand: s.onHand - quantity, free: s.free - quantity }),
      orders' = orders,
      backorders' = backorders,
      lastResult' = Ok,
    }

  action order(sku: str, quantity: int): bool = {
    val units = smaller(quantity, stock.get(sku).free)
    val short = quantity - units
    if (freeId > MAX_ORDERS) refuse(TooManyOrders)
    else if (total(sku, o => o.waiting) + short > MAX_BACKLOG) refuse(BacklogFull)
    else all {
      stock' = stock.setBy(sku, s => { ...s, free: s.free - units }),
      orders' = orders.put(freeId, { sku: sku, waiting: short, reserved: units, shipped: 0, returned: 0 }),
      backorders' = if (short > 0) backorders.setBy(sku, queue => queue.append(freeId)) else backorders,
      lastResult' = if (short > 0) Backordered else Ok,
    }
  }

  action ship(id: int, quantity: int): bool =
    if (not(known(id))) refuse(NotFound)
    else if (quantity > orders.get(id).reserved) refuse(TooMuch)
    else all {
      stock' = stock.setBy(orders.get(id).sku, s => { ...s, onHand: s.onHand - quantity }),
      orders' = orders.setBy(id, o => { ...o, reserved: o.reserved - quantity, shipped: o.shipped + quantity }),
      backorders' = backorders,
      lastResult' = Ok,
    }

  /// Cancels what has not been shipped. An order that shipped nothing is forgotten.
  action cancel(id: int): bool =
    if (not(known(id))) refuse(NotFound)
    else if (orders.get(id).waiting + orders.get(id).reserved == 0) refuse(NothingToDo)
    else {
      val o = orders.get(id)
      val s = stock.get(o.sku)
      val book = if (o.shipped == 0) orders.without(id) else orders.set(id, { ...o, waiting: 0, reserved: 0 })
      allocate(o.sku, { ...s, free: s.free + o.reserved }, book, backorders.get(o.sku).select(other => other != id))
    }

  /// A customer returns shipped units.
  action takeBack(id: int, quantity: int): bool =
    if (not(known(id))) refuse(NotFound)
    else if (orders.get(id).returned + quantity > orders.get(id).shipped) refuse(TooMuch)
    else all {
      stock' = stock.setBy(orders.get(id).sku, s => { ...s, quarantined: s.quarantined + quantity }),
      orders' = orders.setBy(id, o => { ...o, returned: o.returned + quantity }),
      backorders' = backorders,
      lastResult' = Ok,
    }

  /// Puts the returned units of an item back on the shelf.
  action inspect(sku: str): bool = {
    val s = stock.get(sku)
    if (s.quarantined == 0) refuse(NothingToDo)
    else allocate(sku, { onHand: s.onHand + s.quarantined, free: s.free + s.quarantined, quarantined: 0 }, orders, backorders.get(sku))
  }

  /// Forgets a finished order, which frees its id.
  action archive(id: int): bool =
    if (not(known(id))) refuse(NotFound)
    else if (orders.get(id).waiting + orders.get(id).reserved > 0) refuse(StillOpen)
    else all {
      stock' = stock,
      orders' = orders.without(id),
      backorders' = backorders,
      lastResult' = Ok,
    }

  action step = any {
    nondet sku = SKUS.oneOf()
    nondet quantity = QUANTITIES.oneOf()
    any { restock(sku, quantity), writeOff(sku, quantity), order(sku, quantity) },
    nondet id = IDS.oneOf()
    nondet quantity = QUANTITIES.oneOf()
    any { ship(id, quantity), takeBack(id, quantity) },
    nondet id = IDS.oneOf()
    any { cancel(id), archive(id) },
    nondet sku = SKUS.oneOf()
    inspect(sku),
  }

  invariant neverOversold = SKUS.forall(sku => stock.get(sku).free >= 0)
  invariant reservationsAddUp = SKUS.forall(sku => stock.get(sku).onHand == stock.get(sku).free + total(sku, o => o.reserved))
  invariant nobodyWaitsForFreeStock = SKUS.forall(sku => stock.get(sku).free == 0 or backorders.get(sku).length() == 0)
  invariant returnsWereShipped = orders.keys().forall(id => orders.get(id).returned <= orders.get(id).shipped)
}
