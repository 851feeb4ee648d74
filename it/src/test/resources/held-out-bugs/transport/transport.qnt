/// The sending side of a reliable stream: a sliding window, cumulative acknowledgements and a retransmission timer.
/// Only `output` is observable.
module transport {
  type Phase = Open | Closing | Closed | Aborted
  /// `buffer` holds the unacknowledged payloads, oldest first. `timer` is the ticks until a timeout, or 0 if stopped.
  type Sender = {
    phase: Phase, buffer: List[int], inFlight: int, window: int, timer: int, retries: int, duplicates: int, sent: List[int]
  }
  type Output = { accepted: bool, phase: Phase, buffered: int, sent: List[int] }

  pure val CAPACITY = 3
  pure val MAX_WINDOW = 2
  pure val BASE_TIMEOUT = 2
  pure val MAX_RETRIES = 1
  pure val DUPLICATE_THRESHOLD = 2
  pure val INITIAL: Sender =
    { phase: Open, buffer: [], inFlight: 0, window: MAX_WINDOW, timer: 0, retries: 0, duplicates: 0, sent: [] }

  var sender: Sender
  var output: Output

  pure def isConnected(s: Sender): bool = s.phase == Open or s.phase == Closing

  /// Transmits what the window allows, and completes a shutdown once the buffer is empty.
  pure def flush(s: Sender): Sender = {
    val allowed = if (s.window < s.buffer.length()) s.window else s.buffer.length()
    val count = if (allowed > s.inFlight) allowed else s.inFlight
    {
      ...s,
      sent: if (count > s.inFlight) s.buffer.slice(s.inFlight, count) else [],
      inFlight: count,
      timer: if (s.timer == 0 and count > 0) BASE_TIMEOUT else s.timer,
      phase: if (s.phase == Closing and s.buffer.length() == 0) Closed else s.phase,
    }
  }

  pure def countDuplicate(s: Sender): Sender =
    if (s.duplicates == DUPLICATE_THRESHOLD) s
    else {
      ...s,
      duplicates: s.duplicates + 1,
      sent: if (s.duplicates + 1 == DUPLICATE_THRESHOLD) [s.buffer.head()] else [],
    }

  pure def dropAcknowledged(s: Sender, count: int): Sender = {
    ...s,
    buffer: range(count, s.buffer.length()).foldl([], (rest, i) => rest.append(s.buffer[i])),
    inFlight: s.inFlight - count,
    timer: 0,
    retries: 0,
    duplicates: 0,
  }

  pure def advanceTimer(s: Sender): Sender =
    if (s.timer == 0) s
    else if (s.timer > 1) { ...s, timer: s.timer - 1 }
    else if (s.retries == MAX_RETRIES) { ...INITIAL, phase: Aborted }
    else { ...s, retries: s.retries + 1, timer: BASE_TIMEOUT + s.retries + 1, sent: [s.buffer.head()] }

  action commit(s: Sender, accepted: bool): bool = all {
    sender' = { ...s, sent: [] },
    output' = { accepted: accepted, phase: s.phase, buffered: s.buffer.length(), sent: s.sent },
  }

  action init = all {
    sender' = INITIAL,
    output' = { accepted: true, phase: Open, buffered: 0, sent: [] },
  }

  action write(payload: int): bool =
    if (sender.phase != Open or sender.buffer.length() == CAPACITY) commit(sender, false)
    else commit(flush({ ...sender, buffer: sender.buffer.append(payload) }), true)

  /// Acknowledges `count` more segments. A count of 0 is a duplicate acknowledgement.
  action acknowledge(count: int): bool =
    if (sender.inFlight == 0 or count > sender.inFlight) commit(sender, false)
    else if (count == 0) commit(countDuplicate(sender), true)
    else commit(flush(dropAcknowledged(sender, count)), true)

  action updateWindow(segments: int): bool = all {
    isConnected(sender),
    commit(flush({ ...sender, window: segments }), true),
  }

  action shutdown = all { sender.phase == Open, commit(flush({ ...sender, phase: Closing }), true) }

  action reconnect = all { not(isConnected(sender)), commit(INITIAL, true) }

  action tick = commit(advanceTimer(sender), true)

  action step = any {
    nondet payload = 1.to(2).oneOf()
    write(payload),
    nondet count = 0.to(MAX_WINDOW).oneOf()
    acknowledge(count),
    nondet segments = 0.to(MAX_WINDOW).oneOf()
    updateWindow(segments),
    shutdown,
    reconnect,
    tick,
  }

  invariant inFlightIsBuffered = sender.inFlight <= sender.buffer.length() and sender.buffer.length() <= CAPACITY
  invariant timerRunsWhileInFlight = (sender.timer > 0) == (sender.inFlight > 0)
  invariant disconnectedIsEmpty = isConnected(sender) or sender.buffer.length() == 0
}
