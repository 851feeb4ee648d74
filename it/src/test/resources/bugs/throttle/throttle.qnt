/// Admission control for one backend: a token bucket per client, behind a shared circuit breaker.
/// The gate shows only its last `answer` and its `health`; buckets, breaker and calls are internal.
module throttle {
  type Verdict = Admitted | RateLimited | Unavailable
  type Answer = { verdict: Verdict, remaining: int, retryAfter: int }
  type Health = Up | Down | Recovering
  type Breaker =
    | Closed({ failures: int })
    | Open({ wait: int, cooldown: int })
    | HalfOpen({ probing: bool, cooldown: int })

  pure val CLIENTS = Set("web", "batch")
  pure val BURST = 3
  pure val TICKS_PER_TOKEN = 2
  pure val FULL = BURST * TICKS_PER_TOKEN
  pure val FAILURE_LIMIT = 2
  pure val FIRST_COOLDOWN = 1
  pure val MAX_COOLDOWN = 4
  pure val MAX_CALLS = 3

  /// Each bucket's level, in ticks of refill.
  var level: str -> int
  var breaker: Breaker
  /// The calls in flight, oldest first. A call is true while its result still counts for the breaker.
  var calls: List[bool]
  var answer: Answer
  var health: Health

  pure def atMost(n: int, limit: int): int = if (n < limit) n else limit

  pure def opened(cooldown: int): Breaker = Open({ wait: cooldown, cooldown: cooldown })

  pure def healthOf(b: Breaker): Health = match b {
    | Closed(_) => Up
    | Open(_) => Down
    | HalfOpen(_) => Recovering
  }

  /// The ticks that a caller is told to wait, or 0 if the breaker lets a call through.
  pure def blockedFor(b: Breaker): int = match b {
    | Closed(_) => 0
    | Open(o) => o.wait
    | HalfOpen(h) => if (h.probing) 1 else 0
  }

  pure def afterAdmission(b: Breaker): Breaker = match b {
    | HalfOpen(h) => HalfOpen({ ...h, probing: true })
    | _ => b
  }

  pure def afterResult(b: Breaker, success: bool): Breaker =
    if (success) Closed({ failures: 0 })
    else match b {
      | Closed(c) =>
        if (c.failures + 1 >= FAILURE_LIMIT) opened(FIRST_COOLDOWN) else Closed({ failures: c.failures + 1 })
      | HalfOpen(h) => opened(atMost(2 * h.cooldown, MAX_COOLDOWN))
      | Open(_) => b
    }

  pure def afterTick(b: Breaker): Breaker = match b {
    | Open(o) =>
      if (o.wait > 1) Open({ ...o, wait: o.wait - 1 }) else HalfOpen({ probing: false, cooldown: o.cooldown })
    | _ => b
  }

  /// Calls admitted before a change of health no longer count.
  action moveBreaker(target: Breaker, inFlight: List[bool]): bool = all {
    breaker' = target,
    health' = healthOf(target),
    calls' = if (healthOf(target) == health) inFlight else inFlight.foldl([], (acc, _) => acc.append(false)),
  }

  action turnAway(client: str, verdict: Verdict, retryAfter: int): bool = all {
    answer' = { verdict: verdict, remaining: level.get(client) / TICKS_PER_TOKEN, retryAfter: retryAfter },
    level' = level,
    moveBreaker(breaker, calls),
  }

  action init = all {
    level' = CLIENTS.mapBy(_ => FULL),
    breaker' = Closed({ failures: 0 }),
    calls' = [],
    answer' = { verdict: Admitted, remaining: BURST, retryAfter: 0 },
    health' = Up,
  }

  action request(client: str, cost: int): bool = {
    val left = level.get(client) - cost * TICKS_PER_TOKEN
    all {
      calls.length() < MAX_CALLS,
      if (blockedFor(breaker) > 0) turnAway(client, Unavailable, blockedFor(breaker))
      else if (left < 0) turnAway(client, RateLimited, -left)
      else all {
        answer' = { verdict: Admitted, remaining: left / TICKS_PER_TOKEN, retryAfter: 0 },
        level' = level.set(client, left),
        moveBreaker(afterAdmission(breaker), calls.append(true)),
      },
    }
  }

  /// The call at this place in `calls` returns.
  action finish(call: int, success: bool): bool = all {
    call < calls.length(),
    moveBreaker(
      if (calls[call]) afterResult(breaker, success) else breaker,
      range(0, calls.length()).foldl([], (rest, i) => if (i == call) rest else rest.append(calls[i]))
    ),
    level' = level,
    answer' = answer,
  }

  action forceOpen = all {
    health == Up,
    moveBreaker(opened(FIRST_COOLDOWN), calls),
    level' = level,
    answer' = answer,
  }

  action forceClose = all {
    health != Up,
    moveBreaker(Closed({ failures: 0 }), calls),
    level' = level,
    answer' = answer,
  }

  action tick = all {
    level' = CLIENTS.mapBy(c => atMost(level.get(c) + 1, FULL)),
    moveBreaker(afterTick(breaker), calls),
    answer' = answer,
  }

  action traffic = any {
    nondet client = CLIENTS.oneOf()
    nondet cost = 1.to(2).oneOf()
    request(client, cost),
    nondet call = 0.to(MAX_CALLS - 1).oneOf()
    nondet success = Bool.oneOf()
    finish(call, success),
  }

  action operator = any { forceOpen, forceClose }

  action step = any { traffic, operator, tick }

  invariant levelsInRange = CLIENTS.forall(c => level.get(c) >= 0 and level.get(c) <= FULL)
  invariant oneProbeAtMost = health == Up or calls.select(counts => counts).length() <= 1
}
