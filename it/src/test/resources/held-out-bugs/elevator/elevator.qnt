/// An elevator controller. The car keeps its direction while there are stops ahead, and parks in the lobby when idle.
/// Only `panel` is observable.
module elevator {
  type Direction = Up | Down | Idle
  /// `door` is the ticks until the door closes, or 0 if it is closed.
  type Car = {
    floor: int, direction: Direction, stops: Set[int], door: int, idleTicks: int, overloaded: bool, recalled: bool
  }
  type Panel = { accepted: bool, floor: int, doorOpen: bool, stops: Set[int] }

  pure val LOBBY = 0
  pure val FLOORS = LOBBY.to(3)
  pure val DOOR_TICKS = 2
  pure val PARKING_TICKS = 3

  var car: Car
  var panel: Panel

  pure def moveCar(c: Car): Car = {
    val goesUp = if (c.direction == Down) c.stops.forall(f => f > c.floor) else c.stops.exists(f => f > c.floor)
    val arrival = if (goesUp) c.floor + 1 else c.floor - 1
    {
      ...c,
      floor: arrival,
      direction: if (goesUp) Up else Down,
      stops: c.stops.exclude(Set(arrival)),
      door: if (c.stops.contains(arrival)) DOOR_TICKS else 0,
    }
  }

  pure def countIdleTick(c: Car): Car =
    if (c.floor == LOBBY) { ...c, direction: Idle }
    else if (c.idleTicks + 1 == PARKING_TICKS) { ...c, direction: Idle, idleTicks: 0, stops: Set(LOBBY) }
    else { ...c, direction: Idle, idleTicks: c.idleTicks + 1 }

  /// The door timer is paused during an overload, and in the lobby during a recall.
  pure def advanceCar(c: Car): Car =
    if (c.door > 0) (if (c.overloaded or (c.recalled and c.floor == LOBBY)) c else { ...c, door: c.door - 1 })
    else if (c.recalled and c.floor == LOBBY) { ...c, door: DOOR_TICKS, direction: Idle }
    else if (c.recalled) { ...c, floor: c.floor - 1, direction: Down }
    else if (c.stops == Set()) countIdleTick(c)
    else moveCar(c)

  action commit(c: Car, accepted: bool): bool = all {
    car' = c,
    panel' = { accepted: accepted, floor: c.floor, doorOpen: c.door > 0, stops: c.stops },
  }

  action init = all {
    car' = { floor: LOBBY, direction: Idle, stops: Set(), door: 0, idleTicks: 0, overloaded: false, recalled: false },
    panel' = { accepted: true, floor: LOBBY, doorOpen: false, stops: Set() },
  }

  /// The button of the current floor opens the door, or restarts its timer.
  action press(floor: int): bool =
    if (car.recalled) commit(car, false)
    else if (floor == car.floor) commit({ ...car, door: DOOR_TICKS, idleTicks: 0 }, true)
    else commit({ ...car, stops: car.stops.union(Set(floor)), idleTicks: 0 }, true)

  action cancel(floor: int): bool =
    if (not(car.stops.contains(floor))) commit(car, false)
    else commit({ ...car, stops: car.stops.exclude(Set(floor)) }, true)

  action closeDoor =
    if (car.door == 0 or car.overloaded or car.recalled) commit(car, false) else commit({ ...car, door: 0 }, true)

  /// The load changes only while the door is open.
  action setOverload(active: bool): bool = all {
    car.door > 0 and active != car.overloaded,
    commit({ ...car, overloaded: active }, true),
  }

  /// A fire recall cancels all stops and sends the car to the lobby.
  action setRecall(active: bool): bool = all {
    active != car.recalled,
    commit({ ...car, recalled: active, stops: Set(), idleTicks: 0 }, true),
  }

  action tick = commit(advanceCar(car), true)

  action step = {
    nondet floor = FLOORS.oneOf()
    nondet active = Bool.oneOf()
    any { press(floor), cancel(floor), closeDoor, setOverload(active), setRecall(active), tick }
  }

  invariant carInShaft = FLOORS.contains(car.floor)
  invariant noStopAtCurrentFloor = not(car.stops.contains(car.floor))
  invariant overloadKeepsDoorOpen = not(car.overloaded) or car.door > 0
  invariant recallHasNoStops = not(car.recalled) or car.stops == Set()
}
