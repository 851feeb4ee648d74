/// Dijkstra's termination detection in a ring (EWD840). A token that returns clean shows that no node is busy.
module token_ring {
  pure val LAST = 6
  pure val NODES = 0.to(LAST)

  var busy: int -> bool
  var tainted: int -> bool
  var holder: int
  var tokenTainted: bool
  val vars = (busy, tainted, holder, tokenTainted)

  action init = {
    nondet anyBusy = NODES.setOfMaps(Bool).oneOf()
    nondet anyTainted = NODES.setOfMaps(Bool).oneOf()
    nondet anyHolder = NODES.oneOf()
    all { busy' = anyBusy, tainted' = anyTainted, holder' = anyHolder, tokenTainted' = true }
  }

  val isDirty = tokenTainted or tainted.get(holder)

  action forward = all {
    if (holder == 0) all { isDirty, holder' = LAST, tokenTainted' = false }
    else all { isDirty or not(busy.get(holder)), holder' = holder - 1, tokenTainted' = isDirty },
    tainted' = tainted.set(holder, false),
    busy' = busy,
  }

  action work(node: int): bool = all {
    busy.get(node),
    any {
      nondet peer = NODES.exclude(Set(node)).oneOf()
      all { busy' = busy.set(peer, true), tainted' = if (peer > node) tainted.set(node, true) else tainted },
      all { busy' = busy.set(node, false), tainted' = tainted },
    },
    holder' = holder,
    tokenTainted' = tokenTainted,
  }

  action step = any {
    forward,
    nondet node = NODES.oneOf()
    work(node),
  }

  val terminated = NODES.forall(node => not(busy.get(node)))
  val detected = holder == 0 and not(isDirty) and not(busy.get(0))

  invariant sound = detected implies terminated
  temporal live = forward.weakFair(vars) implies (terminated leadsTo detected)
}
