/// A bounded queue, as an example. StarterAdapter connects it to the JDK's ArrayBlockingQueue.
/// Delete both files once you have a spec of your own.
module starter {
  pure val CAPACITY = 2

  var items: List[int]

  action init = items' = []

  /// A full queue drops the value.
  action offer(value: int): bool =
    items' = if (items.length() < CAPACITY) items.append(value) else items

  action remove = all {
    items.length() > 0,
    items' = items.tail(),
  }

  action step = any {
    nondet value = 1.to(3).oneOf()
    offer(value),
    remove,
  }

  invariant withinCapacity = items.length() <= CAPACITY

  run removesOldestItemTest =
    init
      .then(offer(1))
      .then(offer(2))
      .then(remove)
      .expect(items == [2])
      .then(remove)
      .expect(items == [])
}
