/// A counter, with a claim about it that is false.
module counter {
  var n: int

  action init = n' = 0
  action increment = n' = n + 1
  action decrement = n' = n - 1
  action step = any { increment, decrement }

  invariant belowThree = n < 3
}
