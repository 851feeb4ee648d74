/// A store behind a read-through cache, which must be invisible. The value 0 stands for an absent key.
module cache {
  pure val KEYS = 0.to(2)
  var values: int -> int
  var reply: int

  action init = all { values' = KEYS.mapBy(_ => 0), reply' = 0 }
  action read(key: int): bool = all { values' = values, reply' = values.get(key) }
  action write(key: int, value: int): bool = all { values' = values.set(key, value), reply' = 0 }
  action remove(key: int): bool = all { values' = values.set(key, 0), reply' = values.get(key) }
  action countKeys = all { values' = values, reply' = KEYS.filter(key => values.get(key) != 0).size() }

  action step = {
    nondet key = KEYS.oneOf()
    nondet value = 1.to(3).oneOf()
    any { read(key), write(key, value), remove(key), countKeys }
  }

  invariant isNatural = KEYS.forall(key => values.get(key) >= 0)
}
