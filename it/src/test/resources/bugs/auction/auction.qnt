/// An auction of one lot with proxy bidding. The public sees `feed`, an append-only log; maximum bids stay secret.
module auction {
  type Kind = Leading | NoBids | Retracted | Extended | ReserveLowered | Sold | Unsold | Relisted
  /// `amount` is a price, or the new closing time for `Extended` and `Relisted`.
  type Event = { kind: Kind, bidder: str, amount: int }
  type Bid = { bidder: str, limit: int }
  type Listing = { live: bool, closesAt: int, extensions: int, reserve: int, retractors: Set[str] }

  pure val BIDDERS = Set("ann", "bob", "cy")
  pure val LIMITS = Set(20, 30, 40)
  pure val OPENING_PRICE = 10
  pure val INCREMENT = 5
  pure val RESERVE = 30
  pure val LOW_RESERVE = 20
  pure val DURATION = 3
  pure val MAX_EXTENSIONS = 2
  pure val NOBODY = { bidder: "", limit: 0 }

  var clock: int
  var listing: Listing
  /// This listing's bids that have not been retracted, oldest first.
  var bids: List[Bid]
  var feed: List[Event]
  var refused: bool

  pure def notice(kind: Kind, amount: int): Event = { kind: kind, bidder: "", amount: amount }

  /// The highest bid; the earlier one wins a tie.
  pure def best(history: List[Bid]): Bid = history.foldl(NOBODY, (top, b) => if (b.limit > top.limit) b else top)

  /// One increment above the best rival, and at least the reserve, as far as the leader's limit allows.
  pure def price(history: List[Bid], reserve: int): int = {
    val top = best(history)
    val rival = best(history.select(b => b.bidder != top.bidder))
    val contested = if (rival == NOBODY) OPENING_PRICE else rival.limit + INCREMENT
    if (contested > top.limit) top.limit else if (top.limit >= reserve and contested < reserve) reserve else contested
  }

  pure def standing(history: List[Bid], reserve: int): Event =
    if (history == []) notice(NoBids, 0)
    else { kind: Leading, bidder: best(history).bidder, amount: price(history, reserve) }

  pure def listedAt(time: int, reserve: int): Listing =
    { live: true, closesAt: time + DURATION, extensions: 0, reserve: reserve, retractors: Set() }

  val lastTick = listing.closesAt - clock <= 1
  val reserveMet = best(bids).limit >= listing.reserve

  /// The new standing, if it differs from the present one.
  def news(history: List[Bid], reserve: int): List[Event] =
    [standing(history, reserve)].select(e => e != standing(bids, listing.reserve))

  action emit(events: List[Event]): bool = all { feed' = feed.concat(events), refused' = false }

  action reject = all { refused' = true, feed' = feed, clock' = clock, listing' = listing, bids' = bids }

  action init = all { clock' = 0, listing' = listedAt(0, RESERVE), bids' = [], feed' = [], refused' = false }

  /// The leader may raise their own limit; others must beat the price by an increment.
  /// A bid in the last tick that changes the standing extends the auction.
  action bid(bidder: str, limit: int): bool = {
    val top = best(bids)
    val minimum =
      if (top == NOBODY) OPENING_PRICE
      else if (top.bidder == bidder) top.limit + 1
      else price(bids, listing.reserve) + INCREMENT
    val placed = bids.append({ bidder: bidder, limit: limit })
    val events = news(placed, listing.reserve)
    val extend = lastTick and events != [] and listing.extensions < MAX_EXTENSIONS
    all {
      listing.live,
      if (limit < minimum) reject
      else all {
        bids' = placed,
        listing' =
          if (extend) { ...listing, closesAt: listing.closesAt + 1, extensions: listing.extensions + 1 } else listing,
        emit(if (extend) events.append(notice(Extended, listing.closesAt + 1)) else events),
        clock' = clock,
      },
    }
  }

  /// Withdraws the bidder's latest bid: once per listing, and not in the last tick.
  action retract(bidder: str): bool = {
    val latest = best(bids.select(b => b.bidder == bidder))
    val rest = bids.select(b => b != latest)
    all {
      listing.live,
      if (latest == NOBODY or lastTick or listing.retractors.contains(bidder)) reject
      else all {
        bids' = rest,
        listing' = { ...listing, retractors: listing.retractors.union(Set(bidder)) },
        emit([{ kind: Retracted, bidder: bidder, amount: 0 }].concat(news(rest, listing.reserve))),
        clock' = clock,
      },
    }
  }

  action lowerReserve = all {
    listing.live,
    if (reserveMet or listing.reserve == LOW_RESERVE) reject
    else all {
      listing' = { ...listing, reserve: LOW_RESERVE },
      emit([notice(ReserveLowered, 0)].concat(news(bids, LOW_RESERVE))),
      clock' = clock,
      bids' = bids,
    },
  }

  /// A lot that did not sell starts afresh. The sale of a lot ends the run.
  action relist = all {
    not(listing.live),
    not(reserveMet),
    listing' = listedAt(clock, listing.reserve),
    bids' = [],
    emit([notice(Relisted, clock + DURATION)]),
    clock' = clock,
  }

  action tick = all {
    listing.live,
    clock' = clock + 1,
    listing' = { ...listing, live: not(lastTick) },
    emit(
      if (not(lastTick)) []
      else if (reserveMet) [{ ...standing(bids, listing.reserve), kind: Sold }]
      else [notice(Unsold, 0)]
    ),
    bids' = bids,
  }

  action step = any {
    nondet bidder = BIDDERS.oneOf()
    nondet limit = LIMITS.oneOf()
    bid(bidder, limit),
    nondet bidder = BIDDERS.oneOf()
    retract(bidder),
    lowerReserve,
    relist,
    tick,
  }

  invariant priceWithinLimit = bids == [] or price(bids, listing.reserve) <= best(bids).limit
  invariant neverSoldUnderReserve = feed.select(e => e.kind == Sold and e.amount < listing.reserve) == []
}
