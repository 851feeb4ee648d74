/// Scooter rental by the minute. Every call leaves its reply in `reply`.
module scooters {
  type Spot = Dock | Street
  type Scooter = { battery: int, charging: bool }
  type Ride = { rider: str, scooter: int, paused: bool, moved: int, waited: int }
  type Account = { owed: int, freeMinutes: int }
  type Receipt = { freeMinutesUsed: int, total: int }
  type Reply = Done | Refused(str) | Billed(Receipt) | Listed(Set[int])

  pure val SCOOTERS = Set(1, 2)
  pure val RIDERS = Set("ann", "bob")
  pure val FULL = 3
  pure val MIN_BATTERY = 2
  pure val DEBT_LIMIT = 25
  pure val TARIFF = { unlock: 10, moving: 4, waiting: 1, timeCap: 10, street: 5 }
  pure val PASS = { price: 6, minutes: 2 }

  var fleet: int -> Scooter
  var rides: Set[Ride]
  var accounts: str -> Account
  var reply: Reply

  pure def lesser(a: int, b: int): int = if (a < b) a else b

  /// Free minutes pay only for moving. The cap applies only to time.
  pure def bill(ride: Ride, freeMinutes: int, spot: Spot): Receipt = {
    val free = lesser(ride.moved, freeMinutes)
    val time = (ride.moved - free) * TARIFF.moving + ride.waited * TARIFF.waiting
    val parking = if (spot == Street) TARIFF.street else 0
    { freeMinutesUsed: free, total: TARIFF.unlock + lesser(time, TARIFF.timeCap) + parking }
  }

  def ridesOf(rider: str): Set[Ride] = rides.filter(r => r.rider == rider)

  def inUse(scooter: int): bool = rides.exists(r => r.scooter == scooter)

  action init = all {
    fleet' = SCOOTERS.mapBy(_ => { battery: FULL, charging: false }),
    rides' = Set(),
    accounts' = RIDERS.mapBy(_ => { owed: 0, freeMinutes: 0 }),
    reply' = Done,
  }

  action only(r: Reply): bool = all { reply' = r, fleet' = fleet, rides' = rides, accounts' = accounts }

  action unlock(rider: str, scooter: int): bool =
    if (ridesOf(rider) != Set()) only(Refused("already riding"))
    else if (accounts.get(rider).owed >= DEBT_LIMIT) only(Refused("in debt"))
    else if (inUse(scooter)) only(Refused("in use"))
    else if (fleet.get(scooter).battery < MIN_BATTERY) only(Refused("low battery"))
    else all {
      fleet' = fleet.setBy(scooter, s => { ...s, charging: false }),
      rides' = rides.union(Set({ rider: rider, scooter: scooter, paused: false, moved: 0, waited: 0 })),
      accounts' = accounts,
      reply' = Done,
    }

  action setPaused(rider: str, paused: bool): bool =
    if (ridesOf(rider) == Set()) only(Refused("not riding"))
    else if (not(paused) and ridesOf(rider).exists(r => fleet.get(r.scooter).battery == 0)) only(Refused("flat"))
    else all {
      rides' = rides.map(r => if (r.rider == rider) { ...r, paused: paused } else r),
      fleet' = fleet,
      accounts' = accounts,
      reply' = Done,
    }

  action endRide(rider: str, spot: Spot): bool =
    if (ridesOf(rider) == Set()) only(Refused("not riding"))
    else {
      val ride = ridesOf(rider).getOnlyElement()
      val receipt = bill(ride, accounts.get(rider).freeMinutes, spot)
      all {
        fleet' = fleet.setBy(ride.scooter, s => { ...s, charging: spot == Dock }),
        rides' = rides.exclude(Set(ride)),
        accounts' = accounts.setBy(rider, a =>
          { owed: a.owed + receipt.total, freeMinutes: a.freeMinutes - receipt.freeMinutesUsed }),
        reply' = Billed(receipt),
      }
    }

  /// One minute passes. A ride pauses by itself when its battery runs out.
  action tick = all {
    fleet' = SCOOTERS.mapBy(id => {
      val s = fleet.get(id)
      if (s.charging) { ...s, battery: lesser(s.battery + 1, FULL) }
      else if (rides.exists(r => r.scooter == id and not(r.paused))) { ...s, battery: s.battery - 1 }
      else s
    }),
    rides' = rides.map(r =>
      if (r.paused) { ...r, waited: r.waited + 1 }
      else { ...r, moved: r.moved + 1, paused: fleet.get(r.scooter).battery == 1 }),
    accounts' = accounts,
    reply' = Done,
  }

  action swapBattery(scooter: int): bool =
    if (inUse(scooter)) only(Refused("in use"))
    else all {
      fleet' = fleet.setBy(scooter, s => { ...s, battery: FULL }),
      rides' = rides,
      accounts' = accounts,
      reply' = Done,
    }

  action updateAccount(rider: str, account: Account): bool = all {
    accounts' = accounts.set(rider, account), fleet' = fleet, rides' = rides, reply' = Done,
  }

  action buyPass(rider: str): bool =
    if (accounts.get(rider).freeMinutes > 0) only(Refused("pass not used up"))
    else updateAccount(rider, { owed: accounts.get(rider).owed + PASS.price, freeMinutes: PASS.minutes })

  action settle(rider: str): bool = updateAccount(rider, { ...accounts.get(rider), owed: 0 })

  action nearby = only(Listed(SCOOTERS.filter(id => not(inUse(id)) and fleet.get(id).battery >= MIN_BATTERY)))

  action riderStep = {
    nondet rider = RIDERS.oneOf()
    any {
      nondet scooter = SCOOTERS.oneOf()
      unlock(rider, scooter),
      nondet paused = Bool.oneOf()
      setPaused(rider, paused),
      nondet spot = Set(Dock, Street).oneOf()
      endRide(rider, spot),
      buyPass(rider),
      settle(rider),
    }
  }

  action step = any {
    riderStep,
    nondet scooter = SCOOTERS.oneOf()
    swapBattery(scooter),
    nearby,
    tick,
  }

  invariant batteryInRange = SCOOTERS.forall(id => 0.to(FULL).contains(fleet.get(id).battery))
  invariant oneRiderPerScooter = rides.map(r => r.scooter).size() == rides.size()
  invariant noChargingOnTheRoad = rides.forall(r => not(fleet.get(r.scooter).charging))
}
