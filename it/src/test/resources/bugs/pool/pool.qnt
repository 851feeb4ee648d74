/// A connection pool. Clients queue when it is exhausted, and a connection is tested before it is lent.
module pool {
  type Result = Ok | Queued | AlreadyActive | NotHolding | NotWaiting
  type Conn = { id: int, alive: bool }
  type Idle = { conn: Conn, since: int }
  type Waiter = { client: str, deadline: int }
  /// `idle` has the latest return first, and `waiters` the earliest arrival.
  type Pool = { limit: int, idle: List[Idle], lent: str -> Conn, waiters: List[Waiter], opened: int, closed: int }

  pure val CLIENTS = Set("a", "b", "c")
  pure val LIMITS = 1.to(3)
  pure val WAIT_TICKS = 2
  pure val IDLE_TICKS = 2

  var now: int
  var conns: Pool
  var timeouts: int
  var lastResult: Result

  pure def holds(p: Pool, client: str): bool = p.lent.keys().contains(client)

  pure def waits(p: Pool, client: str): bool = p.waiters.select(w => w.client == client).length() > 0

  pure def inUse(p: Pool): int = p.lent.keys().size()

  pure def takeBack(p: Pool, client: str): Pool =
    { ...p, lent: p.lent.keys().exclude(Set(client)).mapBy(other => p.lent.get(other)) }

  /// Closes every idle connection but those given.
  pure def keepIdle(p: Pool, kept: List[Idle]): Pool =
    { ...p, idle: kept, closed: p.closed + p.idle.length() - kept.length() }

  /// Closes the longest idle connections while the pool is over its limit. Lent ones are never taken away.
  pure def trim(p: Pool): Pool =
    p.keepIdle(p.idle.foldl([], (kept, i) => if (p.inUse() + kept.length() < p.limit) kept.append(i) else kept))

  /// Lends the first idle connection that passes the test, closing those that fail it, or else a new one.
  pure def lend(p: Pool, client: str): Pool = {
    val tested =
      p.keepIdle(p.idle.foldl([], (kept, i) => if (kept.length() > 0 or i.conn.alive) kept.append(i) else kept))
    if (tested.idle.length() > 0)
      { ...tested, idle: tested.idle.tail(), lent: p.lent.put(client, tested.idle.head().conn) }
    else
      { ...tested, opened: p.opened + 1, lent: p.lent.put(client, { id: p.opened + 1, alive: true }) }
  }

  /// Serves the waiters in order, as far as the limit allows.
  pure def serve(start: Pool): Pool =
    start.waiters.foldl({ ...start, waiters: [] }, (acc, w) =>
      if (acc.inUse() < acc.limit) acc.lend(w.client) else { ...acc, waiters: acc.waiters.append(w) })

  action init = all {
    now' = 0,
    conns' = { limit: 2, idle: [], lent: Map(), waiters: [], opened: 0, closed: 0 },
    timeouts' = 0,
    lastResult' = Ok,
  }

  action finish(after: Pool, result: Result): bool =
    all { conns' = after, lastResult' = result, now' = now, timeouts' = timeouts }

  /// A client has at most one connection or one place in the queue.
  action borrow(client: str): bool =
    if (conns.holds(client) or conns.waits(client)) finish(conns, AlreadyActive)
    else if (conns.inUse() < conns.limit) finish(conns.lend(client), Ok)
    else finish({ ...conns, waiters: conns.waiters.append({ client: client, deadline: now + WAIT_TICKS }) }, Queued)

  action giveBack(client: str): bool =
    if (not(conns.holds(client))) finish(conns, NotHolding)
    else {
      val returned = { conn: conns.lent.get(client), since: now }
      val rested = { ...conns.takeBack(client), idle: [returned].concat(conns.idle) }
      finish(rested.trim().serve(), Ok)
    }

  /// The holder reports its connection as broken, so it is closed and not reused.
  action invalidate(client: str): bool =
    if (not(conns.holds(client))) finish(conns, NotHolding)
    else finish(serve({ ...conns.takeBack(client), closed: conns.closed + 1 }), Ok)

  action cancelWait(client: str): bool =
    if (not(conns.waits(client))) finish(conns, NotWaiting)
    else finish({ ...conns, waiters: conns.waiters.select(w => w.client != client) }, Ok)

  action resize(limit: int): bool = finish(trim({ ...conns, limit: limit }).serve(), Ok)

  /// Breaks every open connection. The pool is not told, and finds out only by testing them.
  action restartServer = finish({
    ...conns,
    idle: conns.idle.foldl([], (acc, i) => acc.append({ ...i, conn: { ...i.conn, alive: false } })),
    lent: conns.lent.keys().mapBy(client => { ...conns.lent.get(client), alive: false }),
  }, Ok)

  /// Eviction frees nothing for a waiter, since nobody waits while a connection is idle.
  action tick = {
    val patient = conns.waiters.select(w => w.deadline > now + 1)
    val fresh = conns.idle.select(i => i.since + IDLE_TICKS > now + 1)
    all {
      now' = now + 1,
      conns' = { ...conns.keepIdle(fresh), waiters: patient },
      timeouts' = timeouts + conns.waiters.length() - patient.length(),
      lastResult' = Ok,
    }
  }

  action step = any {
    nondet client = CLIENTS.oneOf()
    borrow(client),
    nondet client = CLIENTS.oneOf()
    giveBack(client),
    nondet client = CLIENTS.oneOf()
    invalidate(client),
    nondet client = CLIENTS.oneOf()
    cancelWait(client),
    nondet limit = LIMITS.oneOf()
    resize(limit),
    restartServer,
    tick,
  }

  invariant nothingLeaks = conns.opened - conns.closed == conns.inUse() + conns.idle.length()
  invariant nobodyWaitsNeedlessly =
    conns.waiters.length() > 0 implies (conns.inUse() >= conns.limit and conns.idle.length() == 0)
}
