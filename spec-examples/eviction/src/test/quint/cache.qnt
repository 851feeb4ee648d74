/// A bounded cache. The spec says when an entry is evicted, but not which one.
module cache {
  pure val CAPACITY = 2
  pure val KEYS = 1.to(4)
  pure val VALUES = Set(10, 20)

  type Lookup = Hit(int) | Miss

  var entries: int -> int
  /// The result of the last `lookUp`.
  var lastLookup: Lookup

  pure def removeKey(source: int -> int, key: int): int -> int =
    source.keys().exclude(Set(key)).mapBy(other => source.get(other))

  action init = all {
    entries' = Map(),
    lastLookup' = Miss,
  }

  /// Above the capacity, exactly one entry is evicted. It may be the new one.
  action store(key: int, value: int): bool = all {
    val stored = entries.put(key, value)
    if (stored.keys().size() <= CAPACITY) entries' = stored
    else {
      nondet victim = stored.keys().oneOf()
      entries' = stored.removeKey(victim)
    },
    lastLookup' = lastLookup,
  }

  action lookUp(key: int): bool = all {
    entries' = entries,
    lastLookup' = if (entries.keys().contains(key)) Hit(entries.get(key)) else Miss,
  }

  action invalidate(key: int): bool = all {
    entries' = entries.removeKey(key),
    lastLookup' = lastLookup,
  }

  action step = {
    nondet key = KEYS.oneOf()
    any {
      nondet value = VALUES.oneOf()
      store(key, value),
      lookUp(key),
      invalidate(key),
    }
  }

  invariant sizeIsBounded = entries.keys().size() <= CAPACITY

  run overwriteTest = init.then(store(1, 10)).then(store(1, 20)).then(lookUp(1)).expect(lastLookup == Hit(20))

  run evictsOneEntryTest =
    init.then(store(1, 10)).then(store(2, 10)).then(store(3, 10)).expect(entries.keys().size() == CAPACITY)
}
