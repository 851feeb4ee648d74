/// Alerting with an on-call rotation. An alert fires when two of its last three samples breach the threshold,
/// and resolves after two consecutive samples that do not. Only `outcome` is observable.
module alerts {
  type Condition = Healthy | Firing | Acknowledged
  /// `timer` and `silence` are the remaining ticks, or 0 if not running. `samples` has the most recent first.
  type Monitor = { samples: List[bool], condition: Condition, timer: int, silence: int }
  type Kind = Page | Escalation | Resolution
  type Notification = { kind: Kind, monitor: str, engineer: int }
  type Outcome = { accepted: bool, notifications: List[Notification] }

  pure val MONITOR_ORDER = ["db", "web"]
  pure val MONITORS = Set("db", "web")
  pure val ENGINEER_COUNT = 3
  pure val WINDOW_SIZE = 3
  pure val BREACH_THRESHOLD = 2
  pure val ESCALATION_TICKS = 2
  pure val ACKNOWLEDGEMENT_TICKS = 3
  pure val SILENCE_TICKS = 3

  var monitors: str -> Monitor
  var onCall: int
  var outcome: Outcome

  pure def decrement(ticks: int): int = if (ticks == 0) 0 else ticks - 1

  pure def countBreaches(samples: List[bool]): int = samples.select(breach => breach).length()

  /// An expired acknowledgement makes the alert fire again.
  pure def advanceTimers(m: Monitor): Monitor =
    if (m.timer == 1 and m.condition == Acknowledged)
      { ...m, condition: Firing, timer: ESCALATION_TICKS, silence: decrement(m.silence) }
    else { ...m, timer: decrement(m.timer), silence: decrement(m.silence) }

  /// An escalation goes to the next engineer in the rotation. A silenced monitor notifies nobody.
  def buildNotifications(name: str, m: Monitor, kind: Kind): List[Notification] =
    if (m.silence > 0) []
    else [{ kind: kind, monitor: name, engineer: if (kind == Escalation) (onCall + 1) % ENGINEER_COUNT else onCall }]

  /// A firing alert pages when its silence ends, unless its timer expires in the same tick.
  def listTickNotifications(name: str): List[Notification] = {
    val m = monitors.get(name)
    if (m.timer == 1) buildNotifications(name, advanceTimers(m), if (m.condition == Firing) Escalation else Page)
    else if (m.silence == 1 and m.condition == Firing) buildNotifications(name, advanceTimers(m), Page)
    else []
  }

  action commit(name: str, m: Monitor, accepted: bool, notifications: List[Notification]): bool = all {
    monitors' = monitors.set(name, m),
    outcome' = { accepted: accepted, notifications: notifications },
    onCall' = onCall,
  }

  action init = all {
    monitors' = MONITORS.mapBy(_ => { samples: [false, false, false], condition: Healthy, timer: 0, silence: 0 }),
    onCall' = 0,
    outcome' = { accepted: true, notifications: [] },
  }

  action report(name: str, breach: bool): bool = {
    val m = { ...monitors.get(name), samples: [breach].concat(monitors.get(name).samples.slice(0, WINDOW_SIZE - 1)) }
    if (m.condition == Healthy and countBreaches(m.samples) >= BREACH_THRESHOLD)
      commit(name, { ...m, condition: Firing, timer: ESCALATION_TICKS }, true, buildNotifications(name, m, Page))
    else if (m.condition != Healthy and countBreaches(m.samples.slice(0, 2)) == 0)
      commit(name, { ...m, condition: Healthy, timer: 0 }, true, buildNotifications(name, m, Resolution))
    else commit(name, m, true, [])
  }

  action acknowledge(name: str): bool = {
    val m = monitors.get(name)
    if (m.condition != Firing) commit(name, m, false, [])
    else commit(name, { ...m, condition: Acknowledged, timer: ACKNOWLEDGEMENT_TICKS }, true, [])
  }

  action silence(name: str): bool = {
    val m = monitors.get(name)
    if (m.silence > 0) commit(name, m, false, []) else commit(name, { ...m, silence: SILENCE_TICKS }, true, [])
  }

  action rotate = all {
    onCall' = (onCall + 1) % ENGINEER_COUNT,
    outcome' = { accepted: true, notifications: [] },
    monitors' = monitors,
  }

  action tick = all {
    monitors' = MONITORS.mapBy(name => advanceTimers(monitors.get(name))),
    outcome' = {
      accepted: true,
      notifications: MONITOR_ORDER.foldl([], (sent, name) => sent.concat(listTickNotifications(name))),
    },
    onCall' = onCall,
  }

  action step = {
    nondet name = MONITORS.oneOf()
    nondet breach = Bool.oneOf()
    any { report(name, breach), acknowledge(name), silence(name), rotate, tick }
  }

  invariant healthyHasNoTimer = MONITORS.forall(n => monitors.get(n).condition != Healthy or monitors.get(n).timer == 0)
  invariant acknowledgementExpires =
    MONITORS.forall(n => monitors.get(n).condition != Acknowledged or monitors.get(n).timer > 0)
  invariant breachesAreReported =
    MONITORS.forall(n => monitors.get(n).condition != Healthy or countBreaches(monitors.get(n).samples) < BREACH_THRESHOLD)
}
