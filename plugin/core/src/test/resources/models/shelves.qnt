/// Two shelves. The code chooses how much `take` removes, and a full shelf may lose an item at any time.
module shelves {
  pure val KEYS = Set(0, 1)
  var counts: int -> int
  var reply: int

  action init = all { counts' = KEYS.mapBy(_ => 0), reply' = 0 }
  action store(key: int): bool = all { counts.get(key) < 2, counts' = counts.setBy(key, old => old + 1), reply' = 0 }
  action take(key: int): bool = all {
    counts.get(key) > 0,
    nondet amount = 1.to(counts.get(key)).oneOf()
    all { counts' = counts.setBy(key, old => old - amount), reply' = amount },
  }
  action read(key: int): bool = all { counts' = counts, reply' = counts.get(key) }
  action expire(key: int): bool = all { counts.get(key) == 2, counts' = counts.set(key, 1), reply' = reply }

  action step = {
    nondet key = KEYS.oneOf()
    any { store(key), take(key), read(key), expire(key) }
  }
}
