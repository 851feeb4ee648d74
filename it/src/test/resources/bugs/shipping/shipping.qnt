/// Parcels travel from the depot to a branch, through the hub unless they are express, and sometimes back.
module shipping {
  type Stage = Outbound | Delivered | Returning | Returned
  /// `route` starts with the site that the parcel is at.
  type Parcel = { stage: Stage, branch: str, express: bool, route: List[str], misses: int }
  type Tracking = { site: str, stopsLeft: int, returning: bool }
  type Response = { error: str, tracking: Tracking, manifest: Set[int] }
  type Network = { parcels: int -> Parcel, takings: int }
  type Outcome = { network: Network, response: Response }

  pure val IDS = Set(1, 2)
  pure val DEPOT = "depot"
  pure val HUB = "hub"
  pure val BRANCHES = Set("north", "south")
  pure val SITES = BRANCHES.union(Set(DEPOT, HUB))
  pure val HUB_CAPACITY = 1
  pure val MAX_MISSES = 2
  pure val RETURN_FEE = 4
  pure val OK: Response = { error: "", tracking: { site: "", stopsLeft: 0, returning: false }, manifest: Set() }

  pure def postage(express: bool): int = if (express) 9 else 5

  pure def plan(start: str, end: str, express: bool): List[str] =
    if (start == end) [start] else if (express or start == HUB) [start, end] else [start, HUB, end]

  pure def fresh(branch: str, express: bool): Parcel =
    { stage: Outbound, branch: branch, express: express, route: plan(DEPOT, branch, express), misses: 0 }

  /// Returns never travel express.
  pure def sentBack(p: Parcel): Parcel = { ...p, stage: Returning, route: plan(p.branch, DEPOT, false) }

  pure def waitingAt(n: Network, site: str): Set[int] =
    n.parcels.keys().filter(id => n.parcels.get(id).stage != Delivered and n.parcels.get(id).route.head() == site)

  pure def rejected(n: Network, error: str): Outcome = { network: n, response: { ...OK, error: error } }

  pure def saved(n: Network, id: int, p: Parcel, fee: int): Outcome =
    { network: { parcels: n.parcels.put(id, p), takings: n.takings + fee }, response: OK }

  pure def onCancel(n: Network, id: int): Outcome = {
    val p = n.parcels.get(id)
    val others = n.parcels.keys().exclude(Set(id)).mapBy(other => n.parcels.get(other))
    if (p.stage != Outbound or p.route.head() != DEPOT) rejected(n, "already shipped")
    else { network: { parcels: others, takings: n.takings - postage(p.express) }, response: OK }
  }

  pure def onAdvance(n: Network, id: int): Outcome = {
    val p = n.parcels.get(id)
    if (p.route.length() == 1) rejected(n, "end of route")
    else if (p.route[1] == HUB and n.waitingAt(HUB).size() >= HUB_CAPACITY) rejected(n, "hub full")
    else saved(n, id, { ...p, route: p.route.tail(), stage: if (p.route[1] == DEPOT) Returned else p.stage }, 0)
  }

  pure def onAttempt(n: Network, id: int, atHome: bool): Outcome = {
    val p = n.parcels.get(id)
    val missed = { ...p, misses: p.misses + 1 }
    if (p.stage != Outbound or p.route.length() > 1) rejected(n, "not out for delivery")
    else if (atHome) saved(n, id, { ...p, stage: Delivered }, 0)
    else saved(n, id, if (missed.misses >= MAX_MISSES) sentBack(missed) else missed, 0)
  }

  pure def onRedirect(n: Network, id: int, branch: str): Outcome = {
    val p = n.parcels.get(id)
    if (p.stage != Outbound) rejected(n, "not outbound")
    else if (p.branch == branch) rejected(n, "same branch")
    else saved(n, id, { ...p, branch: branch, route: plan(p.route.head(), branch, p.express), misses: 0 }, 0)
  }

  pure def onReturn(n: Network, id: int): Outcome = {
    val p = n.parcels.get(id)
    if (p.stage != Delivered) rejected(n, "not delivered") else saved(n, id, sentBack(p), RETURN_FEE)
  }

  pure def onReship(n: Network, id: int): Outcome = {
    val p = n.parcels.get(id)
    if (p.stage != Returned) rejected(n, "not returned")
    else saved(n, id, fresh(p.branch, p.express), postage(p.express))
  }

  pure def trackingOf(p: Parcel): Tracking =
    { site: p.route.head(), stopsLeft: p.route.length() - 1, returning: p.stage == Returning }

  var network: Network
  var response: Response

  def booked(id: int): bool = network.parcels.keys().contains(id)

  action commit(outcome: Outcome): bool = all { network' = outcome.network, response' = outcome.response }

  action init = commit({ network: { parcels: Map(), takings: 0 }, response: OK })

  action book(id: int, branch: str, express: bool): bool =
    all { not(booked(id)), commit(network.saved(id, fresh(branch, express), postage(express))) }

  action cancel(id: int): bool = all { booked(id), commit(network.onCancel(id)) }

  action advance(id: int): bool = all { booked(id), commit(network.onAdvance(id)) }

  action attempt(id: int, atHome: bool): bool = all { booked(id), commit(network.onAttempt(id, atHome)) }

  action redirect(id: int, branch: str): bool = all { booked(id), commit(network.onRedirect(id, branch)) }

  action requestReturn(id: int): bool = all { booked(id), commit(network.onReturn(id)) }

  action reship(id: int): bool = all { booked(id), commit(network.onReship(id)) }

  action track(id: int): bool = all {
    booked(id),
    commit({ network: network, response: { ...OK, tracking: trackingOf(network.parcels.get(id)) } }),
  }

  action manifest(site: str): bool =
    commit({ network: network, response: { ...OK, manifest: network.waitingAt(site) } })

  action step = {
    nondet id = IDS.oneOf()
    nondet branch = BRANCHES.oneOf()
    nondet flag = Bool.oneOf()
    nondet site = SITES.oneOf()
    any {
      book(id, branch, flag),
      cancel(id),
      advance(id),
      attempt(id, flag),
      redirect(id, branch),
      requestReturn(id),
      reship(id),
      track(id),
      manifest(site),
    }
  }

  invariant hubNotOverfull = network.waitingAt(HUB).size() <= HUB_CAPACITY
  invariant takingsNotNegative = network.takings >= 0
}
