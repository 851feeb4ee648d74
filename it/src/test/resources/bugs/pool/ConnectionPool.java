package acme;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A resizable connection pool with a fair queue, a test on checkout and idle eviction. */
final class ConnectionPool {
    private static final long WAIT_TICKS = 2;
    private static final long IDLE_TICKS = 2;

    enum Outcome {
        OK,
        QUEUED,
        ALREADY_ACTIVE,
        NOT_HOLDING,
        NOT_WAITING
    }

    /** Stands in for the database, and knows which connections have not been closed. */
    static final class Server {
        long opened;
        final Set<Long> sessions = new TreeSet<>();
        /** Ids only grow, so a restart is recorded as the last id that it broke. */
        private long brokenUpTo;

        long open() {
            sessions.add(++opened);
            return opened;
        }

        void close(long id) {
            sessions.remove(id);
        }

        void restart() {
            brokenUpTo = opened;
        }

        boolean ping(long id) {
            return id > brokenUpTo;
        }

        @Override
        public String toString() {
            return List.of(opened, sessions, brokenUpTo).toString();
        }
    }

    static final class Connection {
        final long id;
        long lastUsed;

        Connection(long id) {
            this.id = id;
        }

        @Override
        public String toString() {
            return id + "@" + lastUsed;
        }
    }

    private record Timer(String client, long due) {}

    private final String bug;
    private final Server server;
    /** A stack, so that busy connections stay warm and spare ones age out. */
    private final Deque<Connection> idle = new ArrayDeque<>();

    private final Map<String, Connection> leases = new TreeMap<>();
    /** Each waiting client's deadline, in order of arrival. */
    private final Map<String, Long> waiters = new LinkedHashMap<>();
    /** All waits are equally long, so this queue is sorted by due time. */
    private final Deque<Timer> timers = new ArrayDeque<>();

    private long limit;
    private long total;
    /** How many lent connections must be closed on return because the pool has shrunk. */
    private long surplus;

    private long now;
    private long timeouts;

    ConnectionPool(Server server, long limit, String bug) {
        this.server = server;
        this.limit = limit;
        this.bug = bug;
    }

    Outcome borrow(String client) {
        if (waiters.containsKey(client) || (leases.containsKey(client) && !bug.equals("holder-borrows-again"))) {
            return Outcome.ALREADY_ACTIVE;
        }
        Connection connection = acquire();
        if (connection != null) {
            lend(client, connection);
            return Outcome.OK;
        }
        waiters.put(client, now + WAIT_TICKS);
        timers.addLast(new Timer(client, now + WAIT_TICKS));
        return Outcome.QUEUED;
    }

    Outcome giveBack(String client) {
        Connection connection = leases.remove(client);
        if (connection == null) {
            return Outcome.NOT_HOLDING;
        }
        if (surplus > 0) {
            surplus--;
            destroy(connection);
        } else if (!waiters.isEmpty() && (server.ping(connection.id) || bug.equals("handover-skips-test"))) {
            lend(nextWaiter(), connection);
        } else {
            if (!bug.equals("idle-time-counted-from-checkout")) {
                connection.lastUsed = now;
            }
            idle.addFirst(connection);
        }
        dispatch();
        return Outcome.OK;
    }

    Outcome invalidate(String client) {
        Connection connection = leases.remove(client);
        if (connection == null) {
            return Outcome.NOT_HOLDING;
        }
        if (bug.equals("invalidated-connection-left-open")) {
            total--;
        } else {
            destroy(connection);
        }
        if (surplus > 0 && !bug.equals("invalidation-leaves-surplus")) {
            surplus--;
        }
        dispatch();
        return Outcome.OK;
    }

    Outcome cancelWait(String client) {
        if (waiters.remove(client) == null) {
            return Outcome.NOT_WAITING;
        }
        if (!bug.equals("timer-survives-cancellation")) {
            stopTimer(client);
        }
        return Outcome.OK;
    }

    Outcome resize(long newLimit) {
        limit = newLimit;
        while (total > limit && !idle.isEmpty() && !bug.equals("shrinking-spares-idle")) {
            destroy(idle.removeLast());
        }
        surplus = Math.max(0, total - limit);
        if (bug.equals("growing-serves-one-waiter")) {
            serveOne();
        } else {
            dispatch();
        }
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        while (!timers.isEmpty() && timers.peekFirst().due() <= now) {
            if (waiters.remove(timers.removeFirst().client()) != null) {
                timeouts++;
            }
        }
        evict();
        return Outcome.OK;
    }

    private void evict() {
        Iterator<Connection> scan =
                bug.equals("eviction-starts-at-newest") ? idle.iterator() : idle.descendingIterator();
        while (scan.hasNext()) {
            Connection connection = scan.next();
            if (now - connection.lastUsed < IDLE_TICKS) {
                break;
            }
            scan.remove();
            if (bug.equals("eviction-leaks-capacity")) {
                server.close(connection.id);
            } else {
                destroy(connection);
            }
        }
    }

    /** Returns a working connection, or null if the pool is exhausted. */
    private Connection acquire() {
        while (!idle.isEmpty()) {
            Connection connection = idle.removeFirst();
            if (server.ping(connection.id)) {
                return connection;
            }
            destroy(connection);
            if (bug.equals("replacement-not-tested") && !idle.isEmpty()) {
                return idle.removeFirst();
            }
        }
        if (bug.equals("one-connection-too-many") ? total > limit : total >= limit) {
            return null;
        }
        total++;
        return new Connection(server.open());
    }

    private void dispatch() {
        boolean served;
        do {
            served = serveOne();
        } while (served);
    }

    private boolean serveOne() {
        Connection connection = waiters.isEmpty() ? null : acquire();
        if (connection == null) {
            return false;
        }
        lend(nextWaiter(), connection);
        return true;
    }

    private String nextWaiter() {
        String client = waiters.keySet().iterator().next();
        waiters.remove(client);
        stopTimer(client);
        return client;
    }

    private void stopTimer(String client) {
        timers.removeIf(timer -> timer.client().equals(client));
    }

    private void lend(String client, Connection connection) {
        connection.lastUsed = now;
        leases.put(client, connection);
    }

    private void destroy(Connection connection) {
        server.close(connection.id);
        total--;
    }

    List<Connection> idle() {
        return List.copyOf(idle);
    }

    Map<String, Connection> leases() {
        return new TreeMap<>(leases);
    }

    Map<String, Long> waiters() {
        return new LinkedHashMap<>(waiters);
    }

    long limit() {
        return limit;
    }

    long now() {
        return now;
    }

    long timeouts() {
        return timeouts;
    }

    @Override
    public String toString() {
        return List.of(now, timeouts, limit, total, surplus, idle, leases, waiters, timers, server)
                .toString();
    }
}
