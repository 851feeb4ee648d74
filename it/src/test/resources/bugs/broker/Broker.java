package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A message broker with partitioned logs, retention and a coordinator for consumer groups. */
final class Broker {
    private static final int RETAINED_RECORDS = 2;
    private static final long RETAINED_TICKS = 2;
    private static final long OFFSET_TICKS = 2;

    record Message(long offset, long timestamp) {}

    static final class Log {
        final Deque<Message> messages = new ArrayDeque<>();
        long nextOffset;

        long startOffset() {
            return messages.isEmpty() ? nextOffset : messages.getFirst().offset();
        }

        @Override
        public String toString() {
            return messages + "@" + nextOffset;
        }
    }

    static final class Member {
        final Map<Integer, Long> positions = new TreeMap<>();
        /** Positions reached since the last commit. */
        final Map<Integer, Long> pending = new TreeMap<>();

        @Override
        public String toString() {
            return List.of(positions, pending).toString();
        }
    }

    static final class Group {
        final String topic;
        final Map<String, Member> members = new TreeMap<>();
        final Map<Integer, String> owners = new TreeMap<>();
        final Map<Integer, Long> offsets = new TreeMap<>();
        /** The coordinator's copy of the offsets, handed out with assignments. */
        final Map<Integer, Long> offsetCache = new TreeMap<>();

        long generation;

        Group(String topic) {
            this.topic = topic;
        }

        @Override
        public String toString() {
            return List.of(members, owners, offsets, offsetCache, generation).toString();
        }
    }

    private final String bug;
    private final Map<String, List<Log>> topics = new TreeMap<>();
    private final Map<String, Integer> sent = new TreeMap<>();
    private final Map<String, Group> groups = new TreeMap<>();
    private final Map<String, Long> offsetExpiry = new TreeMap<>();
    private long now;

    Broker(String bug) {
        this.bug = bug;
    }

    void createTopic(String topic, int partitions) {
        List<Log> logs = new ArrayList<>();
        for (int i = 0; i < partitions; i++) {
            logs.add(new Log());
        }
        topics.put(topic, logs);
    }

    void createGroup(String groupId, String topic) {
        groups.put(groupId, new Group(topic));
    }

    void publish(String topic) {
        List<Log> logs = topics.get(topic);
        int turn = sent.merge(bug.equals("topics-share-partitioner") ? "" : topic, 1, Integer::sum) - 1;
        Log log = logs.get(turn % logs.size());
        if (bug.equals("emptied-log-restarts-at-zero") && log.messages.isEmpty()) {
            log.nextOffset = 0;
        }
        log.messages.addLast(new Message(log.nextOffset++, now));
        if (log.messages.size() > RETAINED_RECORDS) {
            log.messages.removeFirst();
        }
    }

    void join(String groupId, String consumer) {
        Group group = groups.get(groupId);
        require(group.members.putIfAbsent(consumer, new Member()) == null, "already a member");
        if (!bug.equals("rejoin-leaves-expiry-running")) {
            offsetExpiry.remove(groupId);
        }
        rebalance(group);
    }

    void leave(String groupId, String consumer) {
        Group group = groups.get(groupId);
        require(group.members.remove(consumer) != null, "not a member");
        group.owners.values().removeIf(consumer::equals);
        if (group.members.isEmpty()) {
            offsetExpiry.put(groupId, now + OFFSET_TICKS);
            if (bug.equals("last-leave-keeps-generation")) {
                return;
            }
        }
        rebalance(group);
    }

    void poll(String groupId, String consumer, int partition) {
        Group group = groups.get(groupId);
        require(consumer.equals(group.owners.get(partition)), "partition not assigned");
        Member member = group.members.get(consumer);
        long position = member.positions.get(partition);
        Message message = log(group.topic, partition).messages.stream()
                .filter(candidate -> candidate.offset() >= position)
                .findFirst()
                .orElseThrow();
        long next = bug.equals("position-ignores-removed-records") ? position + 1 : message.offset() + 1;
        member.positions.put(partition, next);
        if (bug.equals("only-last-partition-committed")) {
            member.pending.clear();
        }
        if (bug.equals("commit-stops-at-first-poll")) {
            member.pending.putIfAbsent(partition, next);
        } else {
            member.pending.put(partition, next);
        }
    }

    void commit(String groupId, String consumer) {
        Group group = groups.get(groupId);
        Member member = group.members.get(consumer);
        require(member != null, "not a member");
        group.offsets.putAll(member.pending);
        group.offsetCache.putAll(member.pending);
        member.pending.clear();
    }

    void rewind(String groupId) {
        Group group = groups.get(groupId);
        require(group.members.isEmpty(), "group is active");
        List<Log> logs = topics.get(group.topic);
        for (int partition = 0; partition < logs.size(); partition++) {
            group.offsets.put(partition, logs.get(partition).startOffset());
        }
        if (!bug.equals("rewind-leaves-cached-offsets")) {
            group.offsetCache.clear();
        }
        offsetExpiry.put(groupId, now + OFFSET_TICKS);
    }

    void tick() {
        now++;
        topics.values().forEach(logs -> logs.forEach(this::trim));
        for (String groupId : Set.copyOf(offsetExpiry.keySet())) {
            if (offsetExpiry.remove(groupId, now)) {
                groups.get(groupId).offsets.clear();
                groups.get(groupId).offsetCache.clear();
            }
        }
    }

    private void trim(Log log) {
        while (!log.messages.isEmpty()) {
            Message probe = bug.equals("retention-goes-by-newest") ? log.messages.getLast() : log.messages.getFirst();
            if (now - probe.timestamp() < RETAINED_TICKS) {
                return;
            }
            log.messages.removeFirst();
        }
    }

    private void rebalance(Group group) {
        group.generation++;
        List<String> consumers = List.copyOf(group.members.keySet());
        if (consumers.isEmpty()) {
            return;
        }
        for (int partition = 0; partition < topics.get(group.topic).size(); partition++) {
            String consumer = consumers.get(partition % consumers.size());
            String previous = group.owners.put(partition, consumer);
            if (consumer.equals(previous) && !bug.equals("rebalance-resets-kept-partitions")) {
                continue;
            }
            long resumeAt = group.offsetCache.computeIfAbsent(partition, p -> group.offsets.getOrDefault(p, 0L));
            if (previous != null) {
                Member loser = group.members.get(previous);
                long reached = loser.positions.remove(partition);
                if (bug.equals("new-owner-inherits-position")) {
                    resumeAt = reached;
                }
                if (!bug.equals("revoked-partition-committed")) {
                    loser.pending.remove(partition);
                }
            }
            group.members.get(consumer).positions.put(partition, resumeAt);
        }
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }

    Log log(String topic, int partition) {
        return topics.get(topic).get(partition);
    }

    Group group(String groupId) {
        return groups.get(groupId);
    }

    @Override
    public String toString() {
        return List.of(now, topics, sent, groups, offsetExpiry).toString();
    }
}
