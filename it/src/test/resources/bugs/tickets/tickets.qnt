/// The box office for one show. Customers hold seats, pay for them, and can pass a ticket on once.
module tickets {
  type Result = Ok | Taken | OverLimit | NotYours | EmptyCart | NoOffer | NotTransferable
  type Status = Free | Held | Sold
  type Seat = { status: Status, holder: str, expiresAt: int, payer: str, paid: int, offeredTo: str }

  pure val LAST_SEAT = 3
  pure val SEATS = 1.to(LAST_SEAT)
  pure val CUSTOMERS = Set("ann", "bob")
  pure val HOLD_TICKS = 2
  pure val SEATS_PER_CUSTOMER = 2
  pure val EARLY_PRICE = 30
  pure val FULL_PRICE = 45
  pure val FREE_SEAT: Seat = { status: Free, holder: "", expiresAt: 0, payer: "", paid: 0, offeredTo: "" }

  var now: int
  var seats: int -> Seat
  /// What each customer has paid, less refunds.
  var spent: str -> int
  var result: Result

  /// A ticket is cheaper while no other seat is sold.
  pure def price(plan: int -> Seat): int =
    if (SEATS.exists(n => plan.get(n).status == Sold)) FULL_PRICE else EARLY_PRICE

  def has(customer: str, seat: int, status: Status): bool =
    seats.get(seat).holder == customer and seats.get(seat).status == status

  def seatsOf(customer: str): Set[int] = SEATS.filter(n => seats.get(n).holder == customer)

  def atLimit(customer: str): bool = seatsOf(customer).size() >= SEATS_PER_CUSTOMER

  action init = all {
    now' = 0, seats' = SEATS.mapBy(_ => FREE_SEAT), spent' = CUSTOMERS.mapBy(_ => 0), result' = Ok,
  }

  action refuse(reason: Result): bool = all { result' = reason, now' = now, seats' = seats, spent' = spent }

  action store(seat: int, value: Seat): bool = all {
    seats' = seats.set(seat, value), result' = Ok, now' = now, spent' = spent,
  }

  action hold(customer: str, seat: int): bool =
    if (seats.get(seat).status != Free) refuse(Taken)
    else if (atLimit(customer)) refuse(OverLimit)
    else store(seat, { ...FREE_SEAT, status: Held, holder: customer, expiresAt: now + HOLD_TICKS })

  action release(customer: str, seat: int): bool =
    if (has(customer, seat, Held)) store(seat, FREE_SEAT) else refuse(NotYours)

  /// Buys all the customer's held seats, pricing them one by one in seat order.
  action checkout(customer: str): bool = {
    val cart = range(1, LAST_SEAT + 1).select(n => has(customer, n, Held))
    val after = cart.foldl(seats, (plan, n) =>
      plan.set(n, { ...FREE_SEAT, status: Sold, holder: customer, payer: customer, paid: price(plan) }))
    if (cart.length() == 0) refuse(EmptyCart)
    else all {
      seats' = after,
      spent' = spent.set(customer, cart.foldl(spent.get(customer), (sum, n) => sum + after.get(n).paid)),
      result' = Ok,
      now' = now,
    }
  }

  /// The holder gives the ticket back, and the money returns to whoever paid.
  action refund(customer: str, seat: int): bool = {
    val ticket = seats.get(seat)
    if (not(has(customer, seat, Sold))) refuse(NotYours)
    else all {
      seats' = seats.set(seat, FREE_SEAT),
      spent' = spent.setBy(ticket.payer, sum => sum - ticket.paid),
      result' = Ok,
      now' = now,
    }
  }

  /// Only the buyer can pass a ticket on.
  action offer(customer: str, seat: int, recipient: str): bool =
    if (not(has(customer, seat, Sold))) refuse(NotYours)
    else if (recipient == customer or seats.get(seat).payer != customer) refuse(NotTransferable)
    else store(seat, { ...seats.get(seat), offeredTo: recipient })

  action accept(customer: str, seat: int): bool =
    if (seats.get(seat).offeredTo != customer) refuse(NoOffer)
    else if (atLimit(customer)) refuse(OverLimit)
    else store(seat, { ...seats.get(seat), holder: customer, offeredTo: "" })

  action tick = all {
    now' = now + 1,
    seats' = SEATS.mapBy(n =>
      if (seats.get(n).status == Held and seats.get(n).expiresAt <= now + 1) FREE_SEAT else seats.get(n)),
    result' = Ok,
    spent' = spent,
  }

  action step = {
    nondet customer = CUSTOMERS.oneOf()
    nondet seat = SEATS.oneOf()
    any {
      hold(customer, seat),
      release(customer, seat),
      checkout(customer),
      refund(customer, seat),
      nondet recipient = CUSTOMERS.oneOf()
      offer(customer, seat, recipient),
      accept(customer, seat),
      tick,
    }
  }

  invariant withinLimit = CUSTOMERS.forall(c => seatsOf(c).size() <= SEATS_PER_CUSTOMER)
  invariant noOverdueHold = SEATS.forall(n => seats.get(n).status == Held implies seats.get(n).expiresAt > now)
  invariant booksBalance = CUSTOMERS.forall(c =>
    spent.get(c) == SEATS.filter(n => seats.get(n).payer == c).fold(0, (sum, n) => sum + seats.get(n).paid))
}
