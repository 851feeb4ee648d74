// Right answer: the invariant holds in all 1,000 states.
module fp_count {
  var votes: int -> Set[int]
  action init = { nondet c = 1.to(1000).oneOf()  votes' = Map(c -> Set(c)) }
  action step = votes' = votes
  invariant one = votes.keys().size() == 1
}
