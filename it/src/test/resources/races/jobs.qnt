/// A bounded queue of distinct jobs. A command returns 1 if it succeeds, and 0 otherwise.
module jobs {
  pure val CAPACITY = 3
  var queue: List[int]
  var reply: int

  def isQueued(job: int): bool = queue.select(other => other == job) != []

  action init = all { queue' = [], reply' = 0 }
  action submit(job: int): bool =
    if (isQueued(job) or queue.length() == CAPACITY) all { queue' = queue, reply' = 0 }
    else all { queue' = queue.append(job), reply' = 1 }
  action cancel(job: int): bool =
    all { queue' = queue.select(other => other != job), reply' = if (isQueued(job)) 1 else 0 }
  action take =
    if (queue == []) all { queue' = queue, reply' = 0 }
    else all { queue' = queue.tail(), reply' = queue.head() }

  action step = {
    nondet job = 1.to(5).oneOf()
    any { submit(job), cancel(job), take }
  }

  invariant isBounded = queue.length() <= CAPACITY
}
