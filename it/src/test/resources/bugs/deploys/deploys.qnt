/// A deployment controller. One version at a time spreads over the fleet in stages, each gated by a health check.
module deploys {
  type Result = Ok | Stale | Blocked | Duplicate | WrongStatus | NothingToUndo | NotBlocked | NotFrozen
  type Status = Idle | Running | Paused
  type Request = { version: int, hotfix: bool }
  /// `strikes` counts failed probes in a row. `ticksLeft` is the time the stage has left to pass.
  type Rollout = { status: Status, request: Request, stage: int, healthy: bool, strikes: int, ticksLeft: int }
  /// Covers the times from `opens` up to, but not including, `closes`.
  type Window = { opens: int, closes: int }
  type Controller = {
    now: int,
    // The version on each host.
    hosts: List[int],
    // Completed releases, oldest first.
    releases: List[int],
    rollout: Rollout,
    queue: List[Request],
    blocked: Set[int],
    freezes: Set[Window],
  }

  pure val VERSIONS = 2.to(4)
  /// How many hosts each stage covers. Reaching the last completes the release.
  pure val STAGES = [1, 2, 4]
  pure val FLEET = 4
  pure val MAX_STRIKES = 2
  pure val STAGE_TICKS = 3
  pure val NO_ROLLOUT: Rollout =
    { status: Idle, request: { version: 0, hotfix: false }, stage: 0, healthy: false, strikes: 0, ticksLeft: 0 }

  var ctl: Controller
  var lastResult: Result

  pure def stable(c: Controller): int = c.releases[c.releases.length() - 1]
  pure def inForce(c: Controller): Set[Window] = c.freezes.filter(w => w.opens <= c.now)
  pure def mayProceed(c: Controller, r: Request): bool = r.hotfix or c.inForce() == Set()
  pure def block(c: Controller, version: int): Controller = { ...c, blocked: c.blocked.union(Set(version)) }

  pure def spread(version: int, count: int, rest: int): List[int] =
    range(0, FLEET).foldl([], (hosts, i) => hosts.append(if (i < count) version else rest))

  /// Ends any rollout and puts the latest release on every host.
  pure def atRest(c: Controller): Controller = { ...c, rollout: NO_ROLLOUT, hosts: spread(0, 0, c.stable()) }

  pure def enterStage(c: Controller, r: Request, stage: int): Controller =
    if (STAGES[stage] == FLEET) atRest({ ...c, releases: c.releases.append(r.version) })
    else {
      ...c,
      hosts: spread(r.version, STAGES[stage], c.stable()),
      rollout: { status: Running, request: r, stage: stage, healthy: false, strikes: 0, ticksLeft: STAGE_TICKS },
    }

  /// Forgets requests that a release has overtaken, then starts the first one if it can.
  pure def dispatch(c: Controller): Controller = {
    val live = c.queue.select(r => r.version > c.stable())
    if (c.rollout.status == Idle and live != [] and c.mayProceed(live.head()))
      enterStage({ ...c, queue: live.tail() }, live.head(), 0)
    else { ...c, queue: live }
  }

  action init = all {
    ctl' = {
      now: 0, hosts: spread(0, 0, 1), releases: [1], rollout: NO_ROLLOUT, queue: [], blocked: Set(), freezes: Set(),
    },
    lastResult' = Ok,
  }

  action accept(c: Controller): bool = all { ctl' = dispatch(c), lastResult' = Ok }
  action reject(reason: Result): bool = all { ctl' = ctl, lastResult' = reason }

  /// A hotfix ignores freezes, and waits only behind other hotfixes.
  action deploy(version: int, hotfix: bool): bool = {
    val joined = ctl.queue.append({ version: version, hotfix: hotfix })
    if (version <= ctl.stable()) reject(Stale)
    else if (ctl.blocked.contains(version)) reject(Blocked)
    else if (ctl.rollout.request.version == version or ctl.queue.select(r => r.version == version) != [])
      reject(Duplicate)
    else accept({ ...ctl, queue: joined.select(r => r.hotfix).concat(joined.select(r => not(r.hotfix))) })
  }

  /// Probes count during a pause too. Too many failures abort the rollout and block its version.
  action probe(healthy: bool): bool = {
    val strikes = if (healthy) 0 else ctl.rollout.strikes + 1
    if (ctl.rollout.status == Idle) reject(WrongStatus)
    else if (strikes >= MAX_STRIKES) accept(ctl.block(ctl.rollout.request.version).atRest())
    else accept({ ...ctl, rollout: { ...ctl.rollout, healthy: healthy, strikes: strikes } })
  }

  /// A pause or a freeze stops the stage's clock. A rollout that runs out of time is undone, but not blocked.
  action tick = {
    val c = { ...ctl, now: ctl.now + 1, freezes: ctl.freezes.filter(w => w.closes > ctl.now + 1) }
    val r = c.rollout
    if (r.status != Running or not(c.mayProceed(r.request))) accept(c)
    else if (r.healthy) accept(c.enterStage(r.request, r.stage + 1))
    else if (r.ticksLeft == 1) accept(c.atRest())
    else accept({ ...c, rollout: { ...r, ticksLeft: r.ticksLeft - 1 } })
  }

  action pause =
    if (ctl.rollout.status != Running) reject(WrongStatus)
    else accept({ ...ctl, rollout: { ...ctl.rollout, status: Paused } })

  /// The stage needs a new healthy probe, as the last one may be old.
  action resume =
    if (ctl.rollout.status != Paused) reject(WrongStatus)
    else accept({ ...ctl, rollout: { ...ctl.rollout, status: Running, healthy: false } })

  /// Undoes the rollout, or else withdraws and blocks the latest release. A freeze prevents neither.
  action rollback =
    if (ctl.rollout.status != Idle) accept(ctl.atRest())
    else if (ctl.releases.length() == 1) reject(NothingToUndo)
    else accept(atRest({ ...ctl.block(ctl.stable()), releases: ctl.releases.slice(0, ctl.releases.length() - 1) }))

  action unblock(version: int): bool =
    if (not(ctl.blocked.contains(version))) reject(NotBlocked)
    else accept({ ...ctl, blocked: ctl.blocked.exclude(Set(version)) })

  action freeze(delay: int, ticks: int): bool =
    accept({ ...ctl, freezes: ctl.freezes.union(Set({ opens: ctl.now + delay, closes: ctl.now + delay + ticks })) })

  /// Windows that have not opened yet stay.
  action liftFreeze =
    if (ctl.inForce() == Set()) reject(NotFrozen)
    else accept({ ...ctl, freezes: ctl.freezes.exclude(ctl.inForce()) })

  action step = any {
    nondet version = VERSIONS.oneOf()
    nondet hotfix = Bool.oneOf()
    deploy(version, hotfix),
    nondet healthy = Bool.oneOf()
    probe(healthy),
    tick,
    pause,
    resume,
    rollback,
    nondet version = VERSIONS.oneOf()
    unblock(version),
    nondet delay = 0.to(1).oneOf()
    nondet ticks = 1.to(2).oneOf()
    freeze(delay, ticks),
    liftFreeze,
  }

  invariant noBlockedVersionRuns = ctl.hosts.select(v => ctl.blocked.contains(v)) == []
  invariant releasesOnlyGoUp =
    ctl.releases.indices().forall(i => i == 0 or ctl.releases[i - 1] < ctl.releases[i])
}
