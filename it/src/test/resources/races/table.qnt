/// A map of positive integers. A result of 0 stands for an absent key.
module table {
  var entries: int -> int
  var reply: int

  def valueOf(key: int): int = if (entries.keys().contains(key)) entries.get(key) else 0

  action init = all { entries' = Map(), reply' = 0 }
  action read(key: int): bool = all { entries' = entries, reply' = valueOf(key) }
  action write(key: int, value: int): bool = all { entries' = entries.put(key, value), reply' = valueOf(key) }
  action writeIfAbsent(key: int, value: int): bool = all {
    entries' = if (valueOf(key) == 0) entries.put(key, value) else entries,
    reply' = valueOf(key),
  }
  action add(key: int, value: int): bool = all {
    entries' = entries.put(key, valueOf(key) + value),
    reply' = valueOf(key) + value,
  }
  action remove(key: int): bool = all {
    entries' = entries.keys().exclude(Set(key)).mapBy(other => entries.get(other)),
    reply' = valueOf(key),
  }

  action step = {
    // The keys 1 and 17 share a bin of a hash table with 16 bins.
    nondet key = Set(1, 2, 17).oneOf()
    nondet value = 1.to(3).oneOf()
    any { read(key), write(key, value), writeIfAbsent(key, value), add(key, value), remove(key) }
  }

  invariant isPositive = entries.keys().forall(key => entries.get(key) > 0)
}
