/// A read-through cache with one entry, in front of a database with one number.
module cache {
  const READERS: int
  /// How often each reader reads.
  const READS: int
  const WRITERS: int
  /// Whether a reader needs a lease to fill the cache.
  const LEASES: bool

  type Option[a] = Some(a) | None
  type ReaderStep = Idle | Missed | Loaded
  type WriterStep = Ready | Updated | Done

  var database: int
  var entry: Option[int]
  /// The readers that may fill the cache.
  var leases: Set[int]
  var readers: int -> ReaderStep
  /// What each reader loaded last.
  var slots: int -> Option[int]
  var readsLeft: int -> int
  var writers: int -> WriterStep

  pure val READER_IDS = 1.to(READERS)
  pure val WRITER_IDS = 1.to(WRITERS)

  action init = all {
    database' = 0,
    entry' = None,
    leases' = Set(),
    readers' = READER_IDS.mapBy(_ => Idle),
    slots' = READER_IDS.mapBy(_ => None),
    readsLeft' = READER_IDS.mapBy(_ => READS),
    writers' = WRITER_IDS.mapBy(_ => Ready),
  }

  /// A reader looks in the cache. A hit ends that read, and a miss grants a lease.
  action look(reader: int): bool = all {
    readers.get(reader) == Idle,
    readsLeft.get(reader) > 0,
    readsLeft' = readsLeft.setBy(reader, left => left - 1),
    if (entry == None) all {
      leases' = if (LEASES) leases.union(Set(reader)) else leases,
      readers' = readers.set(reader, Missed),
    } else all {
      leases' = leases,
      readers' = readers,
    },
    database' = database, entry' = entry, slots' = slots, writers' = writers,
  }

  /// After a miss, the reader loads from the database.
  action load(reader: int): bool = all {
    readers.get(reader) == Missed,
    readers' = readers.set(reader, Loaded),
    slots' = slots.set(reader, Some(database)),
    database' = database, entry' = entry, leases' = leases, readsLeft' = readsLeft, writers' = writers,
  }

  /// The reader stores what it loaded, which uses up its lease. Without one it stores nothing.
  action fill(reader: int): bool = all {
    readers.get(reader) == Loaded,
    readers' = readers.set(reader, Idle),
    entry' = if (not(LEASES) or leases.contains(reader)) slots.get(reader) else entry,
    leases' = leases.exclude(Set(reader)),
    database' = database, slots' = slots, readsLeft' = readsLeft, writers' = writers,
  }

  /// A writer increments the database.
  action update(writer: int): bool = all {
    writers.get(writer) == Ready,
    writers' = writers.set(writer, Updated),
    database' = database + 1,
    entry' = entry, leases' = leases, readers' = readers, slots' = slots, readsLeft' = readsLeft,
  }

  /// The writer then deletes the entry, which revokes every lease.
  action delete(writer: int): bool = all {
    writers.get(writer) == Updated,
    writers' = writers.set(writer, Done),
    entry' = None,
    leases' = Set(),
    database' = database, readers' = readers, slots' = slots, readsLeft' = readsLeft,
  }

  action step = any {
    nondet reader = READER_IDS.oneOf()
    any { look(reader), load(reader), fill(reader) },
    nondet writer = WRITER_IDS.oneOf()
    any { update(writer), delete(writer) },
  }

  val allDone = and {
    WRITER_IDS.forall(writer => writers.get(writer) == Done),
    READER_IDS.forall(reader => readers.get(reader) == Idle and readsLeft.get(reader) == 0),
  }

  invariant neverStale = allDone implies (entry == None or entry == Some(database))

  /// A cache that never stores anything is never stale either.
  observation getsFilled = allDone and entry != None

  val vars = (database, entry, leases, readers, slots, readsLeft, writers)

  /// The scheduler eventually runs each worker that can take a step.
  temporal fairScheduler = and {
    READER_IDS.forall(reader => any { look(reader), load(reader), fill(reader) }.weakFair(vars)),
    WRITER_IDS.forall(writer => any { update(writer), delete(writer) }.weakFair(vars)),
  }

  /// False by itself, since a behaviour may stop scheduling workers at any point.
  temporal everyWorkerFinishes = and {
    READER_IDS.forall(reader => eventually(readers.get(reader) == Idle and readsLeft.get(reader) == 0)),
    WRITER_IDS.forall(writer => eventually(writers.get(writer) == Done)),
  }

  temporal everyWorkerFinishesIfFair = fairScheduler implies everyWorkerFinishes
}

module unfixed {
  import cache(READERS = 1, READS = 1, WRITERS = 1, LEASES = false).*
}

module leased {
  import cache(READERS = 2, READS = 2, WRITERS = 2, LEASES = true).*
}
