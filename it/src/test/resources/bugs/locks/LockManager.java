package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Fair read/write locks with upgrades and fencing tokens. */
final class LockManager {
    enum Type {
        GRANTED,
        QUEUED,
        RELEASED,
        WITHDRAWN,
        DENIED,
        STORED,
        FENCED
    }

    record Notice(Type type, String resource, String client, long token) {}

    private record Waiter(String client, boolean exclusive) {}

    private static final class Entry {
        final Set<String> readers = new TreeSet<>();
        final Deque<Waiter> waiters = new ArrayDeque<>();
        String writer;
        String upgrader;
        int queuedWriters;

        boolean isHeldBy(String client) {
            return client.equals(writer) || readers.contains(client);
        }

        boolean isFree() {
            return writer == null && readers.isEmpty();
        }

        @Override
        public String toString() {
            return readers + " " + writer + " " + upgrader + " " + waiters + " " + queuedWriters;
        }
    }

    private final String bug;
    /** Only the locks that are in use. */
    private final Map<String, Entry> entries = new TreeMap<>();

    private final Map<String, Set<String>> heldBy = new TreeMap<>();
    private final Map<String, String> waitingFor = new TreeMap<>();
    private final Map<String, Long> lastToken = new TreeMap<>();
    private final Map<String, Long> highWater = new TreeMap<>();
    private final List<Notice> outbox = new ArrayList<>();

    LockManager(String bug) {
        this.bug = bug;
    }

    void acquire(String client, String resource, boolean exclusive) {
        Entry entry = entry(resource);
        if (entry.isHeldBy(client) || resource.equals(waitingFor.get(client))) {
            send(Type.DENIED, resource, client);
        } else if (exclusive && entry.isFree()) {
            grantWrite(resource, client, nextToken(resource));
        } else if (!exclusive && admitsNewReader(entry)) {
            grantRead(resource, client);
        } else if (startWaiting(client, resource)) {
            entry.waiters.addLast(new Waiter(client, exclusive));
            if (exclusive) {
                entry.queuedWriters++;
            }
        }
        evictIfIdle(resource);
    }

    void upgrade(String client, String resource) {
        Entry entry = entries.get(resource);
        if (entry == null || !entry.readers.contains(client) || entry.upgrader != null) {
            send(Type.DENIED, resource, client);
        } else if (entry.readers.size() == 1) {
            grantWrite(resource, client, nextToken(resource));
        } else if (startWaiting(client, resource)) {
            entry.upgrader = client;
        }
    }

    void downgrade(String client, String resource) {
        Entry entry = entries.get(resource);
        String writer = entry == null ? null : entry.writer;
        if (writer == null || (!writer.equals(client) && !bug.equals("anyone-downgrades"))) {
            send(Type.DENIED, resource, client);
            return;
        }
        entry.writer = null;
        grantRead(resource, client);
        wake(resource);
    }

    void release(String client, String resource) {
        Entry entry = entries.get(resource);
        if (entry == null || !entry.isHeldBy(client)) {
            send(Type.DENIED, resource, client);
            return;
        }
        if (client.equals(entry.upgrader)) {
            stopWaiting(client, entry);
        }
        dropHold(client, entry);
        heldBy.computeIfPresent(client, (key, held) -> held.remove(resource) && held.isEmpty() ? null : held);
        send(Type.RELEASED, resource, client);
        wake(resource);
    }

    void withdraw(String client, String resource) {
        if (!resource.equals(waitingFor.get(client))) {
            send(Type.DENIED, resource, client);
            return;
        }
        stopWaiting(client, entry(resource));
        send(Type.WITHDRAWN, resource, client);
        if (!bug.equals("withdrawal-wakes-nobody")) {
            wake(resource);
        }
    }

    void disconnect(String client) {
        Set<String> touched = new TreeSet<>(heldBy.getOrDefault(client, Set.of()));
        heldBy.remove(client);
        for (String resource : touched) {
            dropHold(client, entry(resource));
        }
        String awaited = waitingFor.get(client);
        boolean overlooked = bug.equals("holder-disconnects-but-still-waits") && !touched.isEmpty();
        if (awaited != null && (touched.contains(awaited) || !overlooked)) {
            stopWaiting(client, entry(awaited));
            touched.add(awaited);
        }
        touched.forEach(this::wake);
    }

    void store(String resource, long token) {
        boolean fresh = token >= highWater.getOrDefault(resource, 0L);
        if (fresh || bug.equals("fenced-write-lowers-the-mark")) {
            highWater.put(resource, token);
        }
        outbox.add(new Notice(fresh ? Type.STORED : Type.FENCED, resource, "", token));
    }

    /** Removes and returns the notices not yet delivered. */
    List<Notice> drain() {
        List<Notice> notices = List.copyOf(outbox);
        outbox.clear();
        return notices;
    }

    private boolean admitsNewReader(Entry entry) {
        return entry.writer == null
                && (entry.upgrader == null || bug.equals("reader-overtakes-upgrade"))
                && (entry.queuedWriters == 0 || bug.equals("reader-overtakes-writer"));
    }

    private boolean startWaiting(String client, String resource) {
        boolean started = waitingFor.putIfAbsent(client, resource) == null;
        send(started ? Type.QUEUED : Type.DENIED, resource, client);
        return started;
    }

    private void stopWaiting(String client, Entry entry) {
        waitingFor.remove(client);
        if (client.equals(entry.upgrader)) {
            entry.upgrader = null;
        }
        entry.waiters.remove(new Waiter(client, false));
        if (entry.waiters.remove(new Waiter(client, true))) {
            entry.queuedWriters--;
        }
    }

    private void wake(String resource) {
        Entry entry = entry(resource);
        if (entry.upgrader == null) {
            wakeQueue(resource, entry);
        } else if (entry.readers.size() == 1) {
            finishUpgrade(resource, entry);
        }
        evictIfIdle(resource);
    }

    private void wakeQueue(String resource, Entry entry) {
        while (!entry.waiters.isEmpty() && entry.writer == null) {
            Waiter next = entry.waiters.getFirst();
            if (next.exclusive() && !entry.isFree()) {
                return;
            }
            stopWaiting(next.client(), entry);
            if (next.exclusive()) {
                grantWrite(resource, next.client(), nextToken(resource));
            } else {
                grantRead(resource, next.client());
                if (bug.equals("only-one-reader-woken")) {
                    return;
                }
            }
        }
    }

    private void finishUpgrade(String resource, Entry entry) {
        String client = entry.upgrader;
        entry.upgrader = null;
        if (!bug.equals("late-upgrade-still-counts-as-waiting")) {
            waitingFor.remove(client);
        }
        if (bug.equals("late-upgrade-clears-writer-count")) {
            entry.queuedWriters = 0;
        }
        long token = bug.equals("late-upgrade-token-not-saved")
                ? lastToken.getOrDefault(resource, 0L) + 1
                : nextToken(resource);
        grantWrite(resource, client, token);
    }

    private void grantRead(String resource, String client) {
        entry(resource).readers.add(client);
        remember(client, resource);
        send(Type.GRANTED, resource, client);
    }

    private void grantWrite(String resource, String client, long token) {
        Entry entry = entry(resource);
        entry.readers.remove(client);
        entry.writer = client;
        remember(client, resource);
        outbox.add(new Notice(Type.GRANTED, resource, client, token));
    }

    private void remember(String client, String resource) {
        heldBy.computeIfAbsent(client, key -> new TreeSet<>()).add(resource);
    }

    private static void dropHold(String client, Entry entry) {
        entry.readers.remove(client);
        if (client.equals(entry.writer)) {
            entry.writer = null;
        }
    }

    private long nextToken(String resource) {
        return lastToken.merge(resource, 1L, Long::sum);
    }

    private Entry entry(String resource) {
        return entries.computeIfAbsent(resource, key -> new Entry());
    }

    private void evictIfIdle(String resource) {
        Entry entry = entry(resource);
        if (!entry.isFree() || !entry.waiters.isEmpty()) {
            return;
        }
        entries.remove(resource);
        if (bug.equals("eviction-restarts-tokens")) {
            lastToken.remove(resource);
        }
        if (bug.equals("eviction-forgets-the-mark")) {
            highWater.remove(resource);
        }
    }

    private void send(Type type, String resource, String client) {
        outbox.add(new Notice(type, resource, client, 0));
    }

    @Override
    public String toString() {
        return List.of(entries, heldBy, waitingFor, lastToken, highWater, outbox)
                .toString();
    }
}
