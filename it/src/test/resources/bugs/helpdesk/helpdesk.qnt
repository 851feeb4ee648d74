/// Support tickets. Each has a service-level clock, which stands still while the desk waits for the customer.
module helpdesk {
  type Result = Ok | Duplicate | NotFound | WrongStatus | Unassigned | AgentFull | SameTicket
  type Status = Open | Waiting | Resolved | Merged
  type Ticket = { status: Status, urgent: bool, agent: str, timeLeft: int, messages: int, mergedInto: int }

  pure val IDS = 1.to(3)
  pure val CAPACITY = Map("ana" -> 2, "ben" -> 1)
  pure val NOBODY = ""
  pure val NORMAL_TICKS = 3
  pure val URGENT_TICKS = 2

  var tickets: int -> Ticket
  /// The active tickets that have no agent, in the order in which they should be picked up.
  var backlog: List[int]
  var breaches: int
  var lastResult: Result

  pure def isActive(t: Ticket): bool = t.status == Open or t.status == Waiting

  pure def lesser(a: int, b: int): int = if (a < b) a else b

  pure def without(ids: List[int], id: int): List[int] = ids.select(other => other != id)

  def load(agent: str): int =
    tickets.keys().filter(id => tickets.get(id).isActive() and tickets.get(id).agent == agent).size()

  def hasRoom(agent: str): bool = load(agent) < CAPACITY.get(agent)

  def exist(id: int): bool = tickets.keys().contains(id)

  /// Ok if the ticket can be worked on, or else why not.
  def workable(id: int): Result =
    if (not(exist(id))) NotFound else if (tickets.get(id).isActive()) Ok else WrongStatus

  /// The end of a chain of merges, which cannot be longer than there are tickets.
  def survivor(id: int): int =
    IDS.fold(id, (at, _) => if (tickets.get(at).status == Merged) tickets.get(at).mergedInto else at)

  action init = all { tickets' = Map(), backlog' = [], breaches' = 0, lastResult' = Ok }

  action answer(result: Result): bool =
    all { tickets' = tickets, backlog' = backlog, breaches' = breaches, lastResult' = result }

  action save(changed: int -> Ticket, queue: List[int]): bool =
    all { tickets' = changed, backlog' = queue, breaches' = breaches, lastResult' = Ok }

  action submit(id: int): bool = {
    val fresh = { status: Open, urgent: false, agent: NOBODY, timeLeft: NORMAL_TICKS, messages: 1, mergedInto: 0 }
    if (exist(id)) answer(Duplicate) else save(tickets.put(id, fresh), backlog.append(id))
  }

  action assignTo(id: int, agent: str): bool =
    if (workable(id) != Ok) answer(workable(id))
    else if (tickets.get(id).agent == agent) answer(Ok)
    else if (not(hasRoom(agent))) answer(AgentFull)
    else save(tickets.setBy(id, t => { ...t, agent: agent }), backlog.without(id))

  /// Escalation can only shorten the clock. A ticket that has no agent goes to the front of the backlog.
  action escalate(id: int): bool =
    if (workable(id) != Ok) answer(workable(id))
    else save(
      tickets.setBy(id, t => { ...t, urgent: true, timeLeft: lesser(t.timeLeft, URGENT_TICKS) }),
      if (tickets.get(id).agent == NOBODY) [id].concat(backlog.without(id)) else backlog
    )

  /// The ticket still counts against its agent's capacity while it waits.
  action askCustomer(id: int): bool =
    if (not(exist(id))) answer(NotFound)
    else if (tickets.get(id).status != Open) answer(WrongStatus)
    else if (tickets.get(id).agent == NOBODY) answer(Unassigned)
    else save(tickets.setBy(id, t => { ...t, status: Waiting }), backlog)

  /// Customers go on answering under the id they know, even after a merge.
  action customerReply(id: int): bool =
    if (not(exist(id))) answer(NotFound)
    else if (workable(survivor(id)) != Ok) answer(WrongStatus)
    else save(tickets.setBy(survivor(id), t => { ...t, status: Open, messages: t.messages + 1 }), backlog)

  /// The agent stays on record, in case the ticket is reopened.
  action resolve(id: int): bool =
    if (workable(id) != Ok) answer(workable(id))
    else save(tickets.setBy(id, t => { ...t, status: Resolved, timeLeft: 0 }), backlog.without(id))

  /// The clock starts afresh, and the ticket returns to its agent if that agent has room.
  action reopen(id: int): bool =
    if (not(exist(id))) answer(NotFound)
    else if (tickets.get(id).status != Resolved) answer(WrongStatus)
    else {
      val old = tickets.get(id)
      val agent = if (old.agent != NOBODY and hasRoom(old.agent)) old.agent else NOBODY
      val allowance = if (old.urgent) URGENT_TICKS else NORMAL_TICKS
      save(
        tickets.set(id, { ...old, status: Open, agent: agent, timeLeft: allowance }),
        if (agent == NOBODY) backlog.append(id) else backlog
      )
    }

  /// The target takes over the messages and the stricter promise, so that no customer loses by a merge.
  action merge(source: int, target: int): bool =
    if (workable(source) != Ok) answer(workable(source))
    else if (workable(target) != Ok) answer(workable(target))
    else if (source == target) answer(SameTicket)
    else {
      val gone = tickets.get(source)
      val kept = tickets.get(target)
      val combined = {
        ...kept,
        urgent: kept.urgent or gone.urgent,
        timeLeft: lesser(kept.timeLeft, gone.timeLeft),
        messages: kept.messages + gone.messages,
      }
      val stub = { ...gone, status: Merged, agent: NOBODY, timeLeft: 0, messages: 0, mergedInto: target }
      save(tickets.set(target, combined).set(source, stub), backlog.without(source))
    }

  /// A breach is counted once, when a clock runs out.
  action tick = {
    val running = tickets.keys().filter(id => tickets.get(id).status == Open and tickets.get(id).timeLeft > 0)
    all {
      tickets' = running.fold(tickets, (acc, id) => acc.setBy(id, t => { ...t, timeLeft: t.timeLeft - 1 })),
      breaches' = breaches + running.filter(id => tickets.get(id).timeLeft == 1).size(),
      backlog' = backlog,
      lastResult' = Ok,
    }
  }

  action step = {
    nondet id = IDS.oneOf()
    any {
      submit(id),
      nondet agent = CAPACITY.keys().oneOf()
      assignTo(id, agent),
      escalate(id),
      askCustomer(id),
      customerReply(id),
      resolve(id),
      reopen(id),
      nondet target = IDS.oneOf()
      merge(id, target),
      tick,
    }
  }

  invariant withinCapacity = CAPACITY.keys().forall(agent => load(agent) <= CAPACITY.get(agent))
  invariant backlogHoldsTheUnassigned = tickets.keys().forall(id =>
    backlog.select(other => other == id).length() ==
      (if (tickets.get(id).isActive() and tickets.get(id).agent == NOBODY) 1 else 0))
}
