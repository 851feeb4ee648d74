/// A lease, in nanoseconds. It can be renewed in the last tenth of its duration.
module lease {
  pure val MAX_DURATION = 1000000000000000

  var now: int
  var expiry: int
  var duration: int
  var granted: bool

  action init = all { now' = 0, expiry' = 0, duration' = 0, granted' = false }

  action acquire(nanos: int): bool = {
    val isFree = now >= expiry
    all {
      now' = now,
      expiry' = if (isFree) now + nanos else expiry,
      duration' = if (isFree) nanos else duration,
      granted' = isFree,
    }
  }

  action renew = {
    val isDue = now < expiry and (expiry - now) * 10 <= duration
    all { now' = now, expiry' = if (isDue) now + duration else expiry, duration' = duration, granted' = isDue }
  }

  action advance(nanos: int): bool = all { now' = now + nanos, expiry' = expiry, duration' = duration, granted' = false }

  action step = {
    nondet nanos = 1.to(MAX_DURATION).oneOf()
    any { acquire(nanos), renew, advance(nanos) }
  }

  invariant endsWithinDuration = expiry - now <= duration
}
