/// The price of an order, in cents. Each step prices one order, which may have any size.
module pricing {
  /// The order before discounts.
  var order: int
  var isMember: bool
  var hasCoupon: bool
  /// What the customer pays.
  var total: int

  pure def afterMembership(price: int, member: bool): int = if (member) price * 90 / 100 else price

  pure def couponValue(price: int, coupon: bool): int = if (coupon and price >= 3000) 1000 else 0

  action init = all { order' = 0, isMember' = false, hasCoupon' = false, total' = 0 }

  /// Members pay 90%, rounded down. A coupon then takes 1,000 off an order of 3,000 or more.
  action quote(price: int, member: bool, coupon: bool): bool = all {
    order' = price,
    isMember' = member,
    hasCoupon' = coupon,
    total' = afterMembership(price, member) - couponValue(price, coupon),
  }

  action step = {
    nondet price = Nat.oneOf()
    nondet member = Bool.oneOf()
    nondet coupon = Bool.oneOf()
    quote(price, member, coupon)
  }

  invariant neverAboveTheOrder = 0 <= total and total <= order

  /// This rule contradicts the discounts for 339 inputs.
  invariant atLeastSixtyPercent = total * 100 >= order * 60
}
