/// Atomic commitment among eight sites, over a network that keeps every message.
module commit {
  type Site = Working | Prepared | Committed | Aborted
  type Message = Yes(int) | Commit | Abort

  pure val SITES = 1.to(8)

  var sites: int -> Site
  var decided: bool
  var votes: Set[int]
  var network: Set[Message]

  action init = all { sites' = SITES.mapBy(_ => Working), decided' = false, votes' = Set(), network' = Set() }

  action become(s: int, next_: Site): bool = all { sites' = sites.set(s, next_), decided' = decided, votes' = votes }
  action decide(m: Message): bool =
    all { not(decided), decided' = true, network' = network.union(Set(m)), sites' = sites, votes' = votes }

  action step = any {
    all { votes == SITES, decide(Commit) },
    decide(Abort),
    nondet s = SITES.oneOf()
    any {
      all { sites.get(s) == Working, become(s, Prepared), network' = network.union(Set(Yes(s))) },
      all { sites.get(s) == Working or network.contains(Abort), become(s, Aborted), network' = network },
      all { network.contains(Commit), become(s, Committed), network' = network },
      all {
        not(decided), network.contains(Yes(s)), votes' = votes.union(Set(s)),
        sites' = sites, decided' = decided, network' = network,
      },
    },
  }

  invariant consistent = not(SITES.exists(s => sites.get(s) == Committed) and SITES.exists(s => sites.get(s) == Aborted))
}
