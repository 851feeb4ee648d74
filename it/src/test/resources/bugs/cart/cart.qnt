/// A web shop. The whole state is one record, and each operation is a pure function from shop to shop.
module cart {
  type Coupon = NoCoupon | HalfPrice | FiveOff
  type Stage = Browsing | Paying
  type Status = Done | NotInCart | LineFull | EmptyCart | WrongStage | CouponTaken | OutOfStock | Declined | NoOrder

  type Cart = { items: str -> int, coupon: Coupon, stage: Stage, total: int }
  type Order = { items: str -> int, coupon: Coupon, paid: int }
  type Customer = { basket: Cart, declines: int, orders: List[Order] }
  type Shop = { customers: str -> Customer, available: str -> int, onSale: bool, takings: int, status: Status }

  pure val USERS = Set("amy", "ben")
  pure val STOCK = Map("mug" -> 2, "tea" -> 1)
  pure val SKUS = STOCK.keys()
  pure val MAX_QUANTITY = 2
  pure val MAX_DECLINES = 2
  pure val FIVE_OFF_MINIMUM = 8
  pure val EMPTY: Cart = { items: SKUS.mapBy(_ => 0), coupon: NoCoupon, stage: Browsing, total: 0 }

  var shop: Shop

  pure def price(sku: str, onSale: bool): int = if (sku == "tea") 8 else if (onSale) 3 else 5

  pure def priced(c: Cart, onSale: bool): Cart = {
    val subtotal = SKUS.fold(0, (sum, sku) => sum + c.items.get(sku) * price(sku, onSale))
    val discount = match c.coupon {
      | NoCoupon => 0
      | HalfPrice => subtotal / 2
      | FiveOff => if (subtotal >= FIVE_OFF_MINIMUM) 5 else 0
    }
    if (c.stage == Paying) c else { ...c, total: subtotal - discount }
  }

  pure def cartOf(s: Shop, user: str): Cart = s.customers.get(user).basket

  pure def withCustomer(s: Shop, user: str, c: Customer): Shop =
    { ...s, customers: s.customers.set(user, c), status: Done }

  pure def withCart(s: Shop, user: str, c: Cart): Shop =
    s.withCustomer(user, { ...s.customers.get(user), basket: priced(c, s.onSale), declines: 0 })

  pure def moveStock(s: Shop, items: str -> int, sign: int): Shop =
    { ...s, available: SKUS.mapBy(sku => s.available.get(sku) + sign * items.get(sku)) }

  pure def answer(s: Shop, status: Status): Shop = { ...s, status: status }

  /// Each coupon can be used once in the whole shop. A checkout in progress holds it.
  pure def taken(s: Shop, coupon: Coupon): bool =
    coupon != NoCoupon and USERS.exists(user => or {
      s.cartOf(user).stage == Paying and s.cartOf(user).coupon == coupon,
      s.customers.get(user).orders.select(o => o.coupon == coupon).length() > 0,
    })

  pure def backToBrowsing(s: Shop, user: str): Shop = {
    val c = s.cartOf(user)
    if (c.stage == Paying) s.moveStock(c.items, 1).withCart(user, { ...c, stage: Browsing }) else s
  }

  /// Changing the items ends a checkout in progress.
  pure def changeQuantity(s: Shop, user: str, sku: str, by: int): Shop = {
    val c = s.cartOf(user)
    val quantity = c.items.get(sku) + by
    if (quantity < 0) s.answer(NotInCart)
    else if (quantity > MAX_QUANTITY) s.answer(LineFull)
    else s.backToBrowsing(user).withCart(user, { ...c, items: c.items.set(sku, quantity), stage: Browsing })
  }

  pure def doApplyCoupon(s: Shop, user: str, coupon: Coupon): Shop = {
    val c = s.cartOf(user)
    if (c.stage == Paying) s.answer(WrongStage)
    else if (s.taken(coupon)) s.answer(CouponTaken)
    else s.withCart(user, { ...c, coupon: coupon })
  }

  /// Reserves the stock and the coupon, and fixes the total.
  pure def doCheckout(s: Shop, user: str): Shop = {
    val c = s.cartOf(user)
    if (c.stage == Paying) s.answer(WrongStage)
    else if (c.items == EMPTY.items) s.answer(EmptyCart)
    else if (s.taken(c.coupon)) s.answer(CouponTaken)
    else if (SKUS.exists(sku => c.items.get(sku) > s.available.get(sku))) s.answer(OutOfStock)
    else s.moveStock(c.items, -1).withCart(user, { ...c, stage: Paying })
  }

  pure def doPay(s: Shop, user: str, approved: bool): Shop = {
    val who = s.customers.get(user)
    val c = who.basket
    val order = { items: c.items, coupon: c.coupon, paid: c.total }
    if (c.stage != Paying) s.answer(WrongStage)
    else if (approved)
      { ...s, takings: s.takings + c.total }
        .withCustomer(user, { basket: EMPTY, declines: 0, orders: who.orders.append(order) })
    else if (who.declines + 1 >= MAX_DECLINES) s.backToBrowsing(user).answer(Declined)
    else s.withCustomer(user, { ...who, declines: who.declines + 1 }).answer(Declined)
  }

  /// Undoes the customer's latest order: money, stock and coupon.
  pure def doCancelOrder(s: Shop, user: str): Shop = {
    val who = s.customers.get(user)
    val last = who.orders.length() - 1
    if (last < 0) s.answer(NoOrder)
    else
      { ...s, takings: s.takings - who.orders[last].paid }
        .moveStock(who.orders[last].items, 1)
        .withCustomer(user, { ...who, orders: who.orders.slice(0, last) })
  }

  pure def doSetSale(s: Shop, on: bool): Shop = {
    ...s,
    onSale: on,
    customers: USERS.mapBy(user => { ...s.customers.get(user), basket: priced(s.cartOf(user), on) }),
    status: Done,
  }

  action init = shop' = {
    customers: USERS.mapBy(_ => { basket: EMPTY, declines: 0, orders: [] }),
    available: STOCK,
    onSale: false,
    takings: 0,
    status: Done,
  }

  action addItem(user: str, sku: str): bool = shop' = shop.changeQuantity(user, sku, 1)
  action removeItem(user: str, sku: str): bool = shop' = shop.changeQuantity(user, sku, -1)
  action applyCoupon(user: str, coupon: Coupon): bool = shop' = shop.doApplyCoupon(user, coupon)
  action checkout(user: str): bool = shop' = shop.doCheckout(user)
  action pay(user: str, approved: bool): bool = shop' = shop.doPay(user, approved)
  action cancelOrder(user: str): bool = shop' = shop.doCancelOrder(user)
  action setSale(on: bool): bool = shop' = shop.doSetSale(on)

  action step = {
    nondet user = USERS.oneOf()
    nondet sku = SKUS.oneOf()
    nondet coupon = Set(NoCoupon, HalfPrice, FiveOff).oneOf()
    nondet flag = Bool.oneOf()
    any {
      addItem(user, sku),
      removeItem(user, sku),
      applyCoupon(user, coupon),
      checkout(user),
      pay(user, flag),
      cancelOrder(user),
      setSale(flag),
    }
  }

  invariant neverOversold = SKUS.forall(sku => shop.available.get(sku) >= 0)
  invariant takingsMatchOrders =
    shop.takings == USERS.fold(0, (sum, user) => shop.customers.get(user).orders.foldl(sum, (n, o) => n + o.paid))
}
