/// Counts votes. Its state has enum keys, and its calls for different colors are independent.
module tally {
  type Color = Red | Green | Blue
  pure val COLORS = Set(Red, Green, Blue)

  var votes: Color -> int
  var reply: int

  action init = all { votes' = COLORS.mapBy(_ => 0), reply' = 0 }
  action vote(color: Color): bool = all { votes' = votes.setBy(color, old => old + 1), reply' = votes.get(color) + 1 }

  action step = {
    nondet color = COLORS.oneOf()
    vote(color)
  }
}
