module grid {
  var position: int -> int

  action init = position' = 1.to(3).mapBy(_ => 0)
  action advance(axis: int): bool = all { position.get(axis) < 59, position' = position.setBy(axis, n => n + 1) }
  action step = {
    nondet axis = 1.to(3).oneOf()
    advance(axis)
  }

  invariant inside = position.keys().forall(axis => position.get(axis) < 60)
}
