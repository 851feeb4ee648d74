/// Leader election by terms among three servers, over a network that reorders messages and delivers each once.
module election {
  type Message = { kind: str, term: int, source: int, target: int }
  type Server = { role: str, term: int, votedFor: int, votes: Set[int] }

  pure val SERVERS = 1.to(3)
  pure val MAX_TERM = 3
  /// A server campaigns only while at most this many messages are in flight.
  pure val MAX_BACKLOG = 3

  var servers: int -> Server
  var network: Set[Message]

  pure def follow(term: int): Server = { role: "follower", term: term, votedFor: 0, votes: Set() }

  pure def broadcast(kind: str, term: int, source: int): Set[Message] =
    SERVERS.exclude(Set(source)).map(target => { kind: kind, term: term, source: source, target: target })

  action init = all { servers' = SERVERS.mapBy(_ => follow(0)), network' = Set() }

  action campaign(s: int): bool = {
    val term = servers.get(s).term + 1
    all {
      servers.get(s).role != "leader",
      term <= MAX_TERM,
      network.size() <= MAX_BACKLOG,
      servers' = servers.set(s, { role: "candidate", term: term, votedFor: s, votes: Set(s) }),
      network' = network.union(broadcast("request", term, s)),
    }
  }

  action lead(s: int): bool = all {
    servers.get(s).role == "candidate",
    2 * servers.get(s).votes.size() > SERVERS.size(),
    servers' = servers.setBy(s, old => { ...old, role: "leader" }),
    network' = network.union(broadcast("heartbeat", servers.get(s).term, s)),
  }

  action deliver(m: Message, server: Server, replies: Set[Message]): bool =
    all { servers' = servers.set(m.target, server), network' = network.exclude(Set(m)).union(replies) }

  action receive(m: Message): bool = {
    val server = if (m.term > servers.get(m.target).term) follow(m.term) else servers.get(m.target)
    if (m.term < server.term) deliver(m, server, Set())
    else if (m.kind == "request" and server.votedFor == 0)
      deliver(m, { ...server, votedFor: m.source }, Set({ kind: "vote", term: m.term, source: m.target, target: m.source }))
    else if (m.kind == "vote") deliver(m, { ...server, votes: server.votes.union(Set(m.source)) }, Set())
    else if (m.kind == "heartbeat") deliver(m, { ...server, role: "follower" }, Set())
    else deliver(m, server, Set())
  }

  action step = any {
    nondet s = SERVERS.oneOf()
    any { campaign(s), lead(s) },
    nondet m = network.oneOf()
    receive(m),
  }

  invariant oneLeader =
    1.to(MAX_TERM).forall(term => SERVERS.filter(s => servers.get(s).role == "leader" and servers.get(s).term == term).size() <= 1)
}
