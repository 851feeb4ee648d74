/// Single-decree consensus among three acceptors, over a network that keeps every message.
module ballots {
  type Message = { kind: str, ballot: int, sender: int, votedIn: int, value: int }
  type Acceptor = { promised: int, votedIn: int, value: int }

  pure val ACCEPTORS = 1.to(3)
  pure val BALLOTS = 1.to(3)
  pure val VALUES = 1.to(3)
  pure val QUORUMS = Set(Set(1, 2), Set(1, 3), Set(2, 3))

  var acceptors: int -> Acceptor
  var network: Set[Message]

  action init = all {
    acceptors' = ACCEPTORS.mapBy(_ => { promised: 0, votedIn: 0, value: 0 }),
    network' = Set(),
  }

  action send(kind: str, ballot: int, sender: int, votedIn: int, value: int): bool =
    network' = network.union(Set({ kind: kind, ballot: ballot, sender: sender, votedIn: votedIn, value: value }))

  action prepare(ballot: int): bool = all { send("prepare", ballot, 0, 0, 0), acceptors' = acceptors }

  action promise(a: int, m: Message): bool = all {
    m.kind == "prepare",
    m.ballot > acceptors.get(a).promised,
    send("promise", m.ballot, a, acceptors.get(a).votedIn, acceptors.get(a).value),
    acceptors' = acceptors.setBy(a, old => { ...old, promised: m.ballot }),
  }

  action propose(ballot: int, value: int, quorum: Set[int]): bool = all {
    not(network.exists(m => m.kind == "propose" and m.ballot == ballot)),
    val promises = network.filter(m => m.kind == "promise" and m.ballot == ballot and quorum.contains(m.sender))
    all {
      promises.size() == quorum.size(),
      promises.exists(m => (m.votedIn == 0 or m.value == value) and promises.forall(other => other.votedIn <= m.votedIn)),
    },
    send("propose", ballot, 0, 0, value),
    acceptors' = acceptors,
  }

  action vote(a: int, m: Message): bool = all {
    m.kind == "propose",
    m.ballot >= acceptors.get(a).promised,
    send("vote", m.ballot, a, 0, m.value),
    acceptors' = acceptors.set(a, { promised: m.ballot, votedIn: m.ballot, value: m.value }),
  }

  action step = any {
    nondet ballot = BALLOTS.oneOf()
    any {
      prepare(ballot),
      nondet value = VALUES.oneOf()
      nondet quorum = QUORUMS.oneOf()
      propose(ballot, value, quorum),
    },
    nondet a = ACCEPTORS.oneOf()
    nondet m = network.oneOf()
    any { promise(a, m), vote(a, m) },
  }

  def isChosen(value: int): bool =
    BALLOTS.exists(ballot => network.filter(m => m.kind == "vote" and m.ballot == ballot and m.value == value).size() >= 2)

  invariant agreement = VALUES.filter(value => isChosen(value)).size() <= 1
}
