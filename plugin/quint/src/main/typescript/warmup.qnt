// What the bridge works through before its snapshot is taken. Quint's parser remembers how it decided between forms
// that begin alike, so this has many forms, in the ways that people write them. It means nothing.
module helpers {
  type Option[a] = Some(a) | None
  type Pair = (int, str)
  type Id = int
  type Table = str -> List[int]

  /// The larger of two numbers.
  pure def larger(a: int, b: int): int = if (a >= b) a else b
  pure def orElse(option: Option[a], other: a): a = match option { | Some(found) => found | None => other }
  pure def total(numbers: Set[int]): int = numbers.fold(0, (sum, each) => sum + each)
  pure def without(all_: Set[a], one: a): Set[a] = { all_.exclude(Set(one)) }
  pure def sum(table: str -> int): int = {
    table.keys().fold(0, (soFar, key) => soFar + table.get(key))
  }
  pure def applied(f: (int) => int, n: int): int = f(n)
  pure def between(n, low, high) = low <= n and n <= high
  pure def swapped(pair: (int, int)): (int, int) = (pair._2, pair._1)
  pure def named(row: { id: Id, name: str }): bool = row.name != "" or not(row.id < 0)
  pure val LIMIT: int = 2^8 - 1
  pure val EMPTY: Set[Id] = Set()
}

module depot {
  import helpers.*
  import helpers as H

  const SITES: Set[str]
  const N: int
  assume enoughSites = SITES.size() >= N

  type Phase =
    | Idle
    | Loading(int)
    | Away({ goal: str, since: int })
  type Van = {
    phase: Phase,
    load: List[int],
    seen: Set[str],
  }

  var vans: str -> Van
  var stock: str -> int
  var mail: Set[{ from_: str, count: int }]
  var routes: Set[(str, str)]
  var clock: int
  var closed: bool

  pure val FRESH: Van = { phase: Idle, load: [], seen: Set() }
  pure val PRICES = Map("small" -> 1, "large" -> 3)

  pure def loaded(van: Van, count: int): Van = {
    val load = van.load.append(count)
    val weight = load.foldl(0, (a, b) => a + b * PRICES.get("small"))
    if (weight > LIMIT / 2) {
      van
    } else if (count % 2 == 0 and load.length() > 1) {
      { ...van, phase: Loading(weight), load: load.tail() }
    } else {
      van.with("load", load.slice(0, 1).concat([load[0], -1]))
    }
  }

  def isIdle(site: str): bool = vans.get(site).phase == Idle
  def near(site) = routes.filter(route => route._1 == site).map(((_, goal)) => goal)
  val busy = SITES.filter(site => not(isIdle(site)))
  val quiet: bool = and { busy == Set(), mail.size() <= (N + 1) * 2, or { closed, clock >= 0, } }

  action init = all {
    vans' = SITES.mapBy(_ => FRESH),
    stock' = SITES.mapBy(site => N),
    mail' = Set(),
    routes' = tuples(SITES, SITES).filter(((a, b)) => a != b),
    clock' = 0,
    closed' = false,
  }

  action keep: bool = all { routes' = routes, closed' = closed, clock' = clock + 1 }

  action load(site: str, count: int): bool = all {
    isIdle(site) or vans.get(site).load.length() < 3,
    (stock.get(site) - count) >= 0,
    vans' = vans.set(site, loaded(vans.get(site), count)),
    stock' = stock.setBy(site, old => old - count),
    mail' = mail.union(Set({ from_: site, count: H::larger(count, 1) })),
    keep,
  }

  action leave(site, goal) = {
    val van = vans.get(site)
    val (first, second) = swapped((clock, N))
    all {
      (site, goal).in(routes),
      near(site).exists(other => { other == goal and (first > 0 or second > 0) }),
      vans' = vans.put(site, { ...van, phase: Away({ goal: goal, since: clock }), seen: van.seen.union(Set(goal)) }),
      stock' = stock,
      mail' = if (mail == Set()) mail else mail.filter(m => m.from_ != site),
      keep
    }
  }

  action arrive(site: str): bool =
    match vans.get(site).phase {
      | Away(trip) => all { trip.since < clock, vans' = vans.set(site, FRESH), stock' = stock, mail' = mail, keep }
      | _ => {
        all { vans' = vans, stock' = stock, mail' = mail, keep }
      }
    }

  action step = {
    nondet site = oneOf(SITES)
    any {
      nondet count = 1.to(N).oneOf()
      load(site, count),
      { nondet others = SITES.without(site).powerset().oneOf()
        nondet goal = others.oneOf()
        site.leave(goal) },
      arrive(site),
    }
  }

  invariant sound = SITES.forall(site =>
    val van = vans.get(site)
    (van.seen.subseteq(SITES) and stock.get(site).between(0, N)) implies (quiet iff (busy.size() == 0 and quiet))
  )
  temporal settles = eventually(always(quiet))
}

module warmup {
  import depot(SITES = Set("north", "south"), N = 2).*

  run tripTest = {
    init
      .then(load("north", 1))
      .then(2.reps(_ => arrive("south")))
      .expect(clock == 3)
      .then(all { assert(sound), leave("north", "south") })
  }
}
