/// A job queue. Workers claim jobs under a lease; a job that fails or times out too often becomes a dead letter.
module jobs {
  type Result = Ok | Duplicate | Empty | Busy | NotFound | NotOwner
  type Priority = Low | High
  type Job = { id: int, priority: Priority, failures: int }
  type Lease = { job: Job, worker: str, expiresAt: int }

  pure val LAST_ID = 3
  pure val IDS = 1.to(LAST_ID)
  pure val WORKERS = Set("w1", "w2")
  pure val LEASE_TICKS = 2
  pure val MAX_ATTEMPTS = 2
  pure val MAX_LEASES = 2

  var now: int
  /// The waiting jobs, in the order in which they will be claimed.
  var waiting: List[Job]
  var leases: Set[Lease]
  var dead: Set[Job]
  var completed: int
  var lastResult: Result

  /// A job joins behind the others of its priority.
  pure def enqueue(queue: List[Job], job: Job): List[Job] = {
    val joined = queue.append(job)
    joined.select(j => j.priority == High).concat(joined.select(j => j.priority == Low))
  }

  pure def failed(job: Job): Job = { ...job, failures: job.failures + 1 }

  pure def isSpent(job: Job): bool = job.failures >= MAX_ATTEMPTS

  pure def inIdOrder(some: Set[Job]): List[Job] =
    range(1, LAST_ID + 1).foldl([], (sorted, id) => some.filter(j => j.id == id).fold(sorted, (acc, j) => acc.append(j)))

  val known = waiting.foldl(Set(), (acc, j) => acc.union(Set(j))).union(leases.map(l => l.job)).union(dead)

  def leasesOn(id: int): Set[Lease] = leases.filter(l => l.job.id == id)

  def load(worker: str): int = leases.filter(l => l.worker == worker).size()

  def ownership(worker: str, id: int): Result =
    if (leasesOn(id) == Set()) NotFound else if (leasesOn(id).forall(l => l.worker == worker)) Ok else NotOwner

  action init = all {
    now' = 0, waiting' = [], leases' = Set(), dead' = Set(), completed' = 0, lastResult' = Ok,
  }

  action refuse(result: Result): bool = all {
    lastResult' = result,
    now' = now, waiting' = waiting, leases' = leases, dead' = dead, completed' = completed,
  }

  /// Ends leases without success. Each job waits again, or becomes a dead letter after its last attempt.
  action abandon(ended: Set[Lease]): bool = {
    val lost = ended.map(l => failed(l.job))
    all {
      leases' = leases.exclude(ended),
      waiting' = inIdOrder(lost.filter(j => not(isSpent(j)))).foldl(waiting, (queue, j) => enqueue(queue, j)),
      dead' = dead.union(lost.filter(j => isSpent(j))),
      lastResult' = Ok,
      completed' = completed,
    }
  }

  /// An id is free again once its job is completed or cancelled.
  action submit(id: int, priority: Priority): bool =
    if (known.exists(j => j.id == id)) refuse(Duplicate)
    else all {
      waiting' = waiting.enqueue({ id: id, priority: priority, failures: 0 }),
      lastResult' = Ok,
      now' = now, leases' = leases, dead' = dead, completed' = completed,
    }

  action claim(worker: str): bool =
    if (waiting.length() == 0) refuse(Empty)
    else if (load(worker) >= MAX_LEASES) refuse(Busy)
    else all {
      waiting' = waiting.tail(),
      leases' = leases.union(Set({ job: waiting.head(), worker: worker, expiresAt: now + LEASE_TICKS })),
      lastResult' = Ok,
      now' = now, dead' = dead, completed' = completed,
    }

  action heartbeat(worker: str, id: int): bool =
    if (ownership(worker, id) != Ok) refuse(ownership(worker, id))
    else all {
      leases' = leases.map(l => if (l.job.id == id) { ...l, expiresAt: now + LEASE_TICKS } else l),
      lastResult' = Ok,
      now' = now, waiting' = waiting, dead' = dead, completed' = completed,
    }

  action complete(worker: str, id: int): bool =
    if (ownership(worker, id) != Ok) refuse(ownership(worker, id))
    else all {
      leases' = leases.exclude(leasesOn(id)),
      completed' = completed + 1,
      lastResult' = Ok,
      now' = now, waiting' = waiting, dead' = dead,
    }

  action failJob(worker: str, id: int): bool =
    if (ownership(worker, id) != Ok) refuse(ownership(worker, id))
    else all { abandon(leasesOn(id)), now' = now }

  /// Gives a dead letter a fresh start.
  action requeue(id: int): bool = {
    val letters = dead.filter(j => j.id == id)
    if (letters == Set()) refuse(NotFound)
    else all {
      dead' = dead.exclude(letters),
      waiting' = letters.fold(waiting, (queue, j) => enqueue(queue, { ...j, failures: 0 })),
      lastResult' = Ok,
      now' = now, leases' = leases, completed' = completed,
    }
  }

  /// Removes a job, whether it is waiting, running or dead.
  action cancel(id: int): bool =
    if (not(known.exists(j => j.id == id))) refuse(NotFound)
    else all {
      waiting' = waiting.select(j => j.id != id),
      leases' = leases.exclude(leasesOn(id)),
      dead' = dead.filter(j => j.id != id),
      lastResult' = Ok,
      now' = now, completed' = completed,
    }

  action tick = all { now' = now + 1, abandon(leases.filter(l => l.expiresAt <= now + 1)) }

  action step = any {
    nondet id = IDS.oneOf()
    nondet priority = Set(Low, High).oneOf()
    submit(id, priority),
    nondet worker = WORKERS.oneOf()
    claim(worker),
    nondet worker = WORKERS.oneOf()
    nondet id = IDS.oneOf()
    heartbeat(worker, id),
    nondet worker = WORKERS.oneOf()
    nondet id = IDS.oneOf()
    complete(worker, id),
    nondet worker = WORKERS.oneOf()
    nondet id = IDS.oneOf()
    failJob(worker, id),
    nondet id = IDS.oneOf()
    requeue(id),
    nondet id = IDS.oneOf()
    cancel(id),
    tick,
  }

  invariant eachJobInOnePlace = known.map(j => j.id).size() == waiting.length() + leases.size() + dead.size()
  invariant noOverdueLease = leases.forall(l => l.expiresAt > now)
  invariant noWorkerOverloaded = WORKERS.forall(worker => load(worker) <= MAX_LEASES)
  invariant deadMeansSpent = known.forall(j => dead.contains(j) == isSpent(j))
}
