// Right answer: the invariant holds in all 4 states.
module any_in_filter {
  var n: int
  pure def isIdle(load: int): bool = any { load == 0, load == 9 }
  action init = n' = 0
  action step = all { 0.to(3).filter(i => isIdle(i + n)).size() <= 1, n' = (n + 1) % 4 }
  invariant bounded = n < 4
}
