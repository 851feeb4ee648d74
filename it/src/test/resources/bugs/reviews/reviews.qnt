/// Pull requests and a merge queue. Everything that happens to the queue is written to an audit log,
/// and the queue itself is whatever replaying that log gives.
module reviews {
  type Verdict = Approve | RequestChanges
  type Ci = Pending | Green | Red
  type Phase = Open | Closed | Merged
  type Pull = { phase: Phase, revision: int, ci: Ci, approvers: Set[str], objectors: Set[str] }

  type What = Enqueued | Expedited | Ejected | Landed
  /// Only a Landed entry names approvers.
  type Entry = { what: What, pr: int, revision: int, approvers: Set[str] }

  pure val AUTHOR = Map(1 -> "kim", 2 -> "lee")
  pure val PRS = AUTHOR.keys()
  pure val USERS = Set("kim", "lee", "max")
  pure val MAX_REVISION = 3

  var pulls: int -> Pull
  var audit: List[Entry]

  /// The front of the queue is being built, so an expedited request goes right behind it.
  val queue: List[int] = audit.foldl([], (q, e) =>
    match e.what {
      | Enqueued => q.append(e.pr)
      | Expedited => if (q.length() == 0) [e.pr] else [q.head(), e.pr].concat(q.tail())
      | _ => q.select(pr => pr != e.pr)
    })

  def queued(pr: int): bool = queue.select(x => x == pr).length() > 0

  def isOpen(pr: int): bool = pulls.get(pr).phase == Open

  def entry(what: What, pr: int): Entry = {
    what: what,
    pr: pr,
    revision: pulls.get(pr).revision,
    approvers: if (what == Landed) pulls.get(pr).approvers else Set(),
  }

  pure def mergeable(p: Pull): bool = and {
    p.phase == Open,
    p.ci == Green,
    p.approvers != Set(),
    p.objectors == Set(),
  }

  /// A request leaves the queue as soon as it is no longer mergeable.
  action update(pr: int, p: Pull): bool = all {
    pulls' = pulls.set(pr, p),
    audit' = if (queued(pr) and not(mergeable(p))) audit.append(entry(Ejected, pr)) else audit,
  }

  action ignore = all { pulls' = pulls, audit' = audit }

  action init = all {
    pulls' = PRS.mapBy(_ => { phase: Open, revision: 1, ci: Pending, approvers: Set(), objectors: Set() }),
    audit' = [],
  }

  /// A reviewer's latest verdict is the one that counts. An author's own does not.
  action review(pr: int, user: str, verdict: Verdict): bool = {
    val p = pulls.get(pr)
    val me = Set(user)
    all {
      isOpen(pr),
      if (user == AUTHOR.get(pr)) ignore
      else if (verdict == Approve)
        update(pr, { ...p, approvers: p.approvers.union(me), objectors: p.objectors.exclude(me) })
      else update(pr, { ...p, approvers: p.approvers.exclude(me), objectors: p.objectors.union(me) }),
    }
  }

  /// New commits dismiss approvals, but not requests for changes.
  action push(pr: int): bool = {
    val p = pulls.get(pr)
    all {
      isOpen(pr),
      p.revision < MAX_REVISION,
      update(pr, { ...p, revision: p.revision + 1, ci: Pending, approvers: Set() }),
    }
  }

  /// Results may arrive late, and a check may be run again.
  action reportCheck(pr: int, revision: int, passed: bool): bool = {
    val p = pulls.get(pr)
    all {
      isOpen(pr),
      revision <= p.revision,
      if (revision < p.revision) ignore else update(pr, { ...p, ci: if (passed) Green else Red }),
    }
  }

  action enqueue(pr: int, urgent: bool): bool =
    if (queued(pr) or not(mergeable(pulls.get(pr)))) ignore
    else all { audit' = audit.append(entry(if (urgent) Expedited else Enqueued, pr)), pulls' = pulls }

  /// A merge moves the base branch, so open requests outside the queue must be checked again.
  action finishBuild(passed: bool): bool = all {
    queue.length() > 0,
    val front = queue.head()
    if (not(passed)) update(front, { ...pulls.get(front), ci: Red })
    else all {
      audit' = audit.append(entry(Landed, front)),
      pulls' = PRS.mapBy(pr =>
        if (pr == front) { ...pulls.get(pr), phase: Merged }
        else if (isOpen(pr) and not(queued(pr))) { ...pulls.get(pr), ci: Pending }
        else pulls.get(pr)),
    },
  }

  action closePull(pr: int): bool = all { isOpen(pr), update(pr, { ...pulls.get(pr), phase: Closed }) }

  action reopenPull(pr: int): bool = all {
    pulls.get(pr).phase == Closed,
    update(pr, { ...pulls.get(pr), phase: Open, ci: Pending }),
  }

  action step = any {
    nondet pr = PRS.oneOf()
    nondet user = USERS.oneOf()
    nondet verdict = Set(Approve, RequestChanges).oneOf()
    review(pr, user, verdict),
    nondet pr = PRS.oneOf()
    nondet revision = 1.to(MAX_REVISION).oneOf()
    nondet passed = Bool.oneOf()
    reportCheck(pr, revision, passed),
    nondet pr = PRS.oneOf()
    nondet urgent = Bool.oneOf()
    enqueue(pr, urgent),
    nondet passed = Bool.oneOf()
    finishBuild(passed),
    nondet pr = PRS.oneOf()
    any { push(pr), closePull(pr), reopenPull(pr) },
  }

  invariant queueIsMergeable = PRS.forall(pr => queued(pr) implies mergeable(pulls.get(pr)))
  invariant landedWithReview = audit.select(e => e.what == Landed).foldl(true, (ok, e) =>
    ok and e.approvers != Set() and not(e.approvers.contains(AUTHOR.get(e.pr))))
  invariant landedOnce = PRS.forall(pr => audit.select(e => e.what == Landed and e.pr == pr).length() <= 1)
}
