/// A shop whose orders must be paid within half an hour, and can be refunded once.
module orders {
  pure val IDS = Set(1, 2)
  pure val AMOUNTS = Set(20, 50)
  pure val MINUTES_TO_PAY = 30

  type Status = Open | Expired | Paid | Refunded
  type Order = { amount: int, status: Status, minutesLeft: int }

  var orders: int -> Order

  /// What the shop has been paid and has not given back.
  val revenue = orders.keys().filter(id => orders.get(id).status == Paid).fold(0, (sum, id) => sum + orders.get(id).amount)

  def hasStatus(id: int, status: Status): bool = orders.keys().contains(id) and orders.get(id).status == status

  pure def closed(order: Order, status: Status): Order = { ...order, status: status, minutesLeft: 0 }

  action init = orders' = Map()

  /// `POST /orders`. The service makes up an id of its own, which `id` stands for.
  action place(id: int, amount: int): bool =
    orders' = orders.put(id, { amount: amount, status: Open, minutesLeft: MINUTES_TO_PAY })

  /// `POST /orders/{id}/payment`
  action pay(id: int): bool = all {
    hasStatus(id, Open),
    orders' = orders.setBy(id, order => closed(order, Paid)),
  }

  /// `POST /orders/{id}/refund`
  action refund(id: int): bool = all {
    hasStatus(id, Paid),
    orders' = orders.setBy(id, order => closed(order, Refunded)),
  }

  /// Time passes.
  action elapse(minutes: int): bool =
    orders' = orders.keys().mapBy(id => {
      val order = orders.get(id)
      if (order.status != Open) order
      else if (order.minutesLeft <= minutes) closed(order, Expired)
      else { ...order, minutesLeft: order.minutesLeft - minutes }
    })

  action step = any {
    // The code must refuse a call whose guard is false. So the model's own bound limits the pick, and is no guard.
    nondet id = IDS.exclude(orders.keys()).oneOf()
    nondet amount = AMOUNTS.oneOf()
    place(id, amount),
    nondet id = IDS.oneOf()
    any { pay(id), refund(id) },
    nondet minutes = Set(10, 30).oneOf()
    elapse(minutes),
  }

  invariant onlyOpenOrdersHaveTimeLeft = orders.keys().forall(id => hasStatus(id, Open) iff orders.get(id).minutesLeft > 0)
  invariant revenueIsNeverNegative = revenue >= 0

  observation oneRefundedOneKept = revenue > 0 and IDS.exists(id => hasStatus(id, Refunded))

  run latePaymentTest = init.then(place(1, 20)).then(elapse(MINUTES_TO_PAY)).then(pay(1).fail())

  run secondRefundTest = init.then(place(1, 50)).then(pay(1)).then(refund(1)).expect(revenue == 0).then(refund(1).fail())
}
