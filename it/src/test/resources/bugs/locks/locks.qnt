/// Read/write locks with fair queues. Each write grant has a fencing token, which the guarded storage checks.
/// Clients learn what happened from the events that a call publishes.
module locks {
  type Mode = Read | Write
  type Kind = Granted | Queued | Released | Withdrawn | Denied | Stored | Fenced
  /// The token is 0 where there is none, and the client is empty in the storage's events.
  type Event = { kind: Kind, resource: str, client: str, token: int }
  type Claim = { client: str, mode: Mode }
  type Lock = { holders: Set[Claim], queue: List[Claim], upgrading: Set[str], issued: int }
  type Change = { lock: Lock, events: List[Event] }

  pure val CLIENTS = Set("a", "b", "c")
  pure val RESOURCE_ORDER = ["db", "log"]
  pure val RESOURCES = RESOURCE_ORDER.foldl(Set(), (acc, r) => acc.union(Set(r)))
  pure val TOKENS = 1.to(2)

  var table: str -> Lock
  /// The highest token that the storage has accepted.
  var fence: str -> int
  var published: List[Event]

  pure def event(kind: Kind, r: str, c: str): Event = { kind: kind, resource: r, client: c, token: 0 }

  pure def holds(l: Lock, c: str): bool = l.holders.exists(h => h.client == c)

  pure def waits(l: Lock, c: str): bool = l.upgrading.contains(c) or l.queue.select(w => w.client == c).length() > 0

  pure def admits(l: Lock, w: Claim): bool =
    l.holders.forall(h => h.client == w.client or (h.mode == Read and w.mode == Read))

  pure def dropHold(l: Lock, c: str): Lock =
    { ...l, holders: l.holders.filter(h => h.client != c), upgrading: l.upgrading.exclude(Set(c)) }

  pure def dropWait(l: Lock, c: str): Lock =
    { ...l, queue: l.queue.select(w => w.client != c), upgrading: l.upgrading.exclude(Set(c)) }

  pure def grant(change: Change, r: str, w: Claim): Change = {
    val rest = change.lock.dropHold(w.client).dropWait(w.client)
    val issued = if (w.mode == Write) rest.issued + 1 else rest.issued
    {
      lock: { ...rest, holders: rest.holders.union(Set(w)), issued: issued },
      events: change.events.append({ ...event(Granted, r, w.client), token: if (w.mode == Write) issued else 0 }),
    }
  }

  /// Grants from the front of the line until someone has to wait. An upgrade stands ahead of the queue.
  pure def settle(l: Lock, r: str, before: List[Event]): Change = {
    val line = l.upgrading.fold([], (acc, c) => acc.append({ client: c, mode: Write })).concat(l.queue)
    line.foldl({ change: { lock: l, events: before }, blocked: false }, (acc, w) =>
      if (acc.blocked or not(acc.change.lock.admits(w))) { ...acc, blocked: true }
      else { ...acc, change: grant(acc.change, r, w) }
    ).change
  }

  action publish(r: str, change: Change): bool = all {
    table' = table.set(r, change.lock),
    published' = change.events,
    fence' = fence,
  }

  action deny(c: str, r: str): bool = publish(r, { lock: table.get(r), events: [event(Denied, r, c)] })

  /// A client may wait for only one lock at a time.
  action request(c: str, r: str, asked: Lock): bool = {
    val change = settle(asked, r, [])
    if (not(change.lock.waits(c))) publish(r, change)
    else if (RESOURCES.exists(other => table.get(other).waits(c))) deny(c, r)
    else publish(r, { lock: asked, events: [event(Queued, r, c)] })
  }

  action init = all {
    table' = RESOURCES.mapBy(_ => { holders: Set(), queue: [], upgrading: Set(), issued: 0 }),
    fence' = RESOURCES.mapBy(_ => 0),
    published' = [],
  }

  action acquire(c: str, r: str, mode: Mode): bool = {
    val l = table.get(r)
    if (l.holds(c) or l.waits(c)) deny(c, r)
    else request(c, r, { ...l, queue: l.queue.append({ client: c, mode: mode }) })
  }

  /// Two pending upgrades would wait for each other, so the second is denied.
  action upgrade(c: str, r: str): bool = {
    val l = table.get(r)
    if (not(l.holders.contains({ client: c, mode: Read })) or l.upgrading != Set()) deny(c, r)
    else request(c, r, { ...l, upgrading: Set(c) })
  }

  action downgrade(c: str, r: str): bool = {
    val l = table.get(r)
    if (not(l.holders.contains({ client: c, mode: Write }))) deny(c, r)
    else publish(r, settle({ ...l, holders: Set({ client: c, mode: Read }) }, r, [event(Granted, r, c)]))
  }

  action release(c: str, r: str): bool =
    if (not(table.get(r).holds(c))) deny(c, r)
    else publish(r, settle(table.get(r).dropHold(c), r, [event(Released, r, c)]))

  action withdraw(c: str, r: str): bool =
    if (not(table.get(r).waits(c))) deny(c, r)
    else publish(r, settle(table.get(r).dropWait(c), r, [event(Withdrawn, r, c)]))

  /// The client that left is told nothing.
  action disconnect(c: str): bool = {
    val changes = RESOURCES.mapBy(r => settle(table.get(r).dropHold(c).dropWait(c), r, []))
    all {
      table' = RESOURCES.mapBy(r => changes.get(r).lock),
      published' = RESOURCE_ORDER.foldl([], (acc, r) => acc.concat(changes.get(r).events)),
      fence' = fence,
    }
  }

  /// A write may arrive long after its lock was lost. It is stored unless a later holder has written.
  action store(r: str, token: int): bool = {
    val fresh = token >= fence.get(r)
    all {
      token <= table.get(r).issued,
      fence' = if (fresh) fence.set(r, token) else fence,
      published' = [{ kind: if (fresh) Stored else Fenced, resource: r, client: "", token: token }],
      table' = table,
    }
  }

  action step = {
    nondet c = CLIENTS.oneOf()
    nondet r = RESOURCES.oneOf()
    any {
      nondet mode = Set(Read, Write).oneOf()
      acquire(c, r, mode),
      upgrade(c, r),
      downgrade(c, r),
      release(c, r),
      withdraw(c, r),
      disconnect(c),
      nondet token = TOKENS.oneOf()
      store(r, token),
    }
  }

  invariant writersAreAlone = RESOURCES.forall(r => table.get(r).holders.forall(h => table.get(r).admits(h)))
  invariant nobodyWaitsNeedlessly = RESOURCES.forall(r => settle(table.get(r), r, []).events == [])
  invariant oneWaitEach = CLIENTS.forall(c => RESOURCES.filter(r => table.get(r).waits(c)).size() <= 1)
  invariant fenceWasIssued = RESOURCES.forall(r => fence.get(r) <= table.get(r).issued)
}
