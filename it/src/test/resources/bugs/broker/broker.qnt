/// A message broker with partitioned topics and consumer groups. Calls that a client may not make are disabled.
module broker {
  type Partition = { topic: str, index: int }
  type Cursor = { group: str, partition: Partition }

  pure val PARTITION_COUNT = Map("orders" -> 2, "audit" -> 1)
  pure val SUBSCRIPTION = Map("shipping" -> "orders", "archive" -> "audit")
  /// The consumers of each group, in the order in which partitions are dealt out.
  pure val ROSTER = Map("shipping" -> ["c1", "c2"], "archive" -> ["c3"])
  pure val RETAINED_RECORDS = 2
  pure val RETAINED_TICKS = 2
  pure val OFFSET_TICKS = 2

  pure val TOPICS = PARTITION_COUNT.keys()
  pure val GROUPS = SUBSCRIPTION.keys()
  pure val GROUP_OF = Map("c1" -> "shipping", "c2" -> "shipping", "c3" -> "archive")
  pure val CONSUMERS = GROUP_OF.keys()

  pure def partitionsOf(topic: str): Set[Partition] =
    0.to(PARTITION_COUNT.get(topic) - 1).map(i => { topic: topic, index: i })

  pure def cursorsOf(group: str): Set[Cursor] =
    partitionsOf(SUBSCRIPTION.get(group)).map(p => { group: group, partition: p })

  pure val PARTITIONS = TOPICS.map(t => partitionsOf(t)).flatten()
  pure val CURSORS = GROUPS.map(g => cursorsOf(g)).flatten()

  pure def larger(a: int, b: int): int = if (a > b) a else b

  var published: str -> int
  var startOffset: Partition -> int
  var endOffset: Partition -> int
  /// The age of each retained record, oldest first.
  var ages: Partition -> List[int]
  var members: Set[str]
  var generation: str -> int
  var idleFor: str -> int
  /// The empty string where nobody is assigned.
  var owner: Cursor -> str
  /// The next offset that the owner reads; 0 where nobody is assigned.
  var position: Cursor -> int
  var committed: Cursor -> int

  def isIdle(group: str): bool = members.forall(c => GROUP_OF.get(c) != group)

  action logsUnchanged = all {
    published' = published, startOffset' = startOffset, endOffset' = endOffset, ages' = ages,
  }

  action groupsUnchanged = all { members' = members, generation' = generation, owner' = owner }

  action init = all {
    published' = TOPICS.mapBy(_ => 0),
    startOffset' = PARTITIONS.mapBy(_ => 0),
    endOffset' = PARTITIONS.mapBy(_ => 0),
    ages' = PARTITIONS.mapBy(_ => []),
    members' = Set(),
    generation' = GROUPS.mapBy(_ => 0),
    idleFor' = GROUPS.mapBy(_ => 0),
    owner' = CURSORS.mapBy(_ => ""),
    position' = CURSORS.mapBy(_ => 0),
    committed' = CURSORS.mapBy(_ => 0),
  }

  /// Each topic fills its partitions in turn. A full partition drops its oldest record.
  action publish(topic: str): bool = {
    val p = { topic: topic, index: published.get(topic) % PARTITION_COUNT.get(topic) }
    val full = ages.get(p).length() == RETAINED_RECORDS
    all {
      published' = published.setBy(topic, n => n + 1),
      ages' = ages.setBy(p, kept => (if (full) kept.tail() else kept).append(0)),
      startOffset' = startOffset.setBy(p, n => if (full) n + 1 else n),
      endOffset' = endOffset.setBy(p, n => n + 1),
      groupsUnchanged, idleFor' = idleFor, position' = position, committed' = committed,
    }
  }

  /// A partition that stays with its owner keeps its position. One that moves resumes at the committed offset.
  action rebalance(group: str, present: Set[str]): bool = {
    val dealt = ROSTER.get(group).select(c => present.contains(c))
    val assigned = CURSORS.mapBy(k =>
      if (k.group != group) owner.get(k)
      else if (dealt.length() == 0) ""
      else dealt[k.partition.index % dealt.length()])
    all {
      members' = present,
      generation' = generation.setBy(group, n => n + 1),
      idleFor' = idleFor.set(group, 0),
      owner' = assigned,
      position' = CURSORS.mapBy(k =>
        if (assigned.get(k) == "") 0
        else if (assigned.get(k) == owner.get(k)) position.get(k)
        else committed.get(k)),
      logsUnchanged, committed' = committed,
    }
  }

  action join(consumer: str): bool = all {
    not(members.contains(consumer)),
    rebalance(GROUP_OF.get(consumer), members.union(Set(consumer))),
  }

  action leave(consumer: str): bool = all {
    members.contains(consumer),
    rebalance(GROUP_OF.get(consumer), members.exclude(Set(consumer))),
  }

  /// Reads one record, skipping those that retention has removed.
  action poll(consumer: str, index: int): bool = {
    val group = GROUP_OF.get(consumer)
    val p = { topic: SUBSCRIPTION.get(group), index: index }
    val k = { group: group, partition: p }
    val offset = larger(position.get(k), startOffset.get(p))
    all {
      CURSORS.contains(k),
      owner.get(k) == consumer,
      offset < endOffset.get(p),
      position' = position.set(k, offset + 1),
      logsUnchanged, groupsUnchanged, idleFor' = idleFor, committed' = committed,
    }
  }

  action commit(consumer: str): bool = all {
    members.contains(consumer),
    committed' = CURSORS.mapBy(k => if (owner.get(k) == consumer) position.get(k) else committed.get(k)),
    logsUnchanged, groupsUnchanged, idleFor' = idleFor, position' = position,
  }

  /// An operator sends a stopped group back to the oldest retained records.
  action rewind(group: str): bool = all {
    isIdle(group),
    generation.get(group) > 0,
    committed' = CURSORS.mapBy(k => if (k.group == group) startOffset.get(k.partition) else committed.get(k)),
    idleFor' = idleFor.set(group, 0),
    logsUnchanged, groupsUnchanged, position' = position,
  }

  /// Old records expire, and so do the offsets of groups that have been idle for long enough.
  action tick = {
    val kept = PARTITIONS.mapBy(p =>
      ages.get(p).foldl([], (acc, age) => if (age + 1 < RETAINED_TICKS) acc.append(age + 1) else acc))
    val idle = GROUPS.mapBy(g => if (isIdle(g)) idleFor.get(g) + 1 else 0)
    all {
      ages' = kept,
      startOffset' = PARTITIONS.mapBy(p => endOffset.get(p) - kept.get(p).length()),
      idleFor' = idle,
      committed' = CURSORS.mapBy(k => if (idle.get(k.group) >= OFFSET_TICKS) 0 else committed.get(k)),
      groupsUnchanged, published' = published, endOffset' = endOffset, position' = position,
    }
  }

  action step = any {
    nondet topic = TOPICS.oneOf()
    publish(topic),
    nondet consumer = CONSUMERS.oneOf()
    any { join(consumer), leave(consumer), commit(consumer) },
    nondet consumer = CONSUMERS.oneOf()
    nondet index = Set(0, 1).oneOf()
    poll(consumer, index),
    nondet group = GROUPS.oneOf()
    rewind(group),
    tick,
  }

  invariant offsetsWithinLog = CURSORS.forall(k =>
    larger(position.get(k), committed.get(k)) <= endOffset.get(k.partition))
  invariant activeGroupsCoverTheirTopic = CURSORS.forall(k => isIdle(k.group) or members.contains(owner.get(k)))
}
