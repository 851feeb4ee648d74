package acme;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A multi-version key-value store with optimistic transactions and savepoints. */
final class VersionedStore {
    enum Code {
        OK,
        NO_SUCH_KEY,
        CONFLICT,
        IN_TRANSACTION,
        NO_SAVEPOINT
    }

    /** A stored value, or a tombstone if the value is null. */
    private record Cell(Long value) {
        static final Cell TOMBSTONE = new Cell(null);

        boolean deleted() {
            return value == null;
        }
    }

    /** The buffered cell that a write replaced, or null if there was none. */
    private record Undo(String key, Cell before) {}

    private static final class Session {
        final Map<String, Cell> buffer = new TreeMap<>();
        final Set<String> writeSet = new TreeSet<>();
        final Deque<Undo> undoLog = new ArrayDeque<>();
        /** The length of the undo log at each savepoint, latest first. */
        final Deque<Integer> marks = new ArrayDeque<>();

        boolean open;
        long snapshot;

        @Override
        public String toString() {
            return List.of(open, snapshot, buffer, writeSet, undoLog, marks).toString();
        }
    }

    private final String bug;
    private final Map<String, NavigableMap<Long, Cell>> versions = new TreeMap<>();
    /** The newest value of each live key, for reads outside transactions. */
    private final Map<String, Long> latest = new TreeMap<>();
    /** How many transactions read at each version. */
    private final Map<Long, Integer> pins = new TreeMap<>();

    private final Map<Long, Session> sessions = new TreeMap<>();
    private long version;

    VersionedStore(String bug) {
        this.bug = bug;
    }

    void connect(long id) {
        sessions.put(id, new Session());
    }

    Code begin(long id) {
        Session session = sessions.get(id);
        if (session.open) {
            if (bug.equals("refused-begin-clears-writes")) {
                session.buffer.clear();
                session.writeSet.clear();
            }
            return Code.IN_TRANSACTION;
        }
        session.open = true;
        session.snapshot = version;
        pins.merge(version, 1, Integer::sum);
        return Code.OK;
    }

    Optional<Long> get(long id, String key) {
        Session session = sessions.get(id);
        if (!session.open) {
            return committed(key);
        }
        Cell own = session.buffer.get(key);
        if (own != null && !(bug.equals("own-delete-invisible") && own.deleted())) {
            return Optional.ofNullable(own.value());
        }
        NavigableMap<Long, Cell> chain = versions.get(key);
        if (chain == null) {
            return Optional.empty();
        }
        Map.Entry<Long, Cell> entry = chain.floorEntry(session.snapshot);
        if (entry == null && bug.equals("snapshot-sees-new-keys")) {
            entry = chain.firstEntry();
        }
        return Optional.ofNullable(entry).map(found -> found.getValue().value());
    }

    Code put(long id, String key, long value) {
        write(sessions.get(id), key, new Cell(value));
        return Code.OK;
    }

    Code delete(long id, String key) {
        if (get(id, key).isEmpty()) {
            return Code.NO_SUCH_KEY;
        }
        write(sessions.get(id), key, Cell.TOMBSTONE);
        return Code.OK;
    }

    Code savepoint(long id) {
        Session session = transaction(id);
        session.marks.push(session.undoLog.size());
        return Code.OK;
    }

    Code rollbackToSavepoint(long id) {
        Session session = transaction(id);
        if (session.marks.isEmpty()) {
            return Code.NO_SAVEPOINT;
        }
        int mark = bug.equals("rollback-consumes-savepoint") ? session.marks.pop() : session.marks.element();
        while (session.undoLog.size() > mark) {
            Undo undo = session.undoLog.pop();
            if (undo.before() == null
                    || (bug.equals("rollback-forgets-delete") && undo.before().deleted())) {
                session.buffer.remove(undo.key());
                if (!bug.equals("undone-write-still-conflicts")) {
                    session.writeSet.remove(undo.key());
                }
            } else {
                session.buffer.put(undo.key(), undo.before());
            }
        }
        return Code.OK;
    }

    Code releaseSavepoint(long id) {
        Session session = transaction(id);
        if (session.marks.isEmpty()) {
            return Code.NO_SAVEPOINT;
        }
        session.marks.pop();
        if (session.marks.isEmpty() || bug.equals("inner-release-clears-undo-log")) {
            session.undoLog.clear();
        }
        return Code.OK;
    }

    Code commit(long id) {
        Session session = transaction(id);
        Map<String, Cell> batch = new TreeMap<>();
        Code code = Code.OK;
        for (String key : session.writeSet) {
            if (changedSince(key, session.snapshot)) {
                code = Code.CONFLICT;
                break;
            }
            if (session.buffer.containsKey(key)) {
                batch.put(key, session.buffer.get(key));
            }
        }
        close(session);
        if (code == Code.OK || bug.equals("conflict-commits-earlier-keys")) {
            install(batch);
        }
        return code;
    }

    Code abort(long id) {
        close(transaction(id));
        return Code.OK;
    }

    Optional<Long> committed(String key) {
        return Optional.ofNullable(latest.get(key));
    }

    private Session transaction(long id) {
        Session session = sessions.get(id);
        if (!session.open) {
            throw new IllegalStateException("no transaction in session " + id);
        }
        return session;
    }

    private void write(Session session, String key, Cell cell) {
        if (!session.open) {
            install(Map.of(key, cell));
            return;
        }
        Cell before = session.buffer.put(key, cell);
        session.writeSet.add(key);
        if (!session.marks.isEmpty() && !cell.equals(before)) {
            session.undoLog.push(new Undo(key, before));
        }
    }

    private boolean changedSince(String key, long snapshot) {
        if (bug.equals("deleted-key-never-conflicts") && !latest.containsKey(key)) {
            return false;
        }
        return versions.containsKey(key) && versions.get(key).lastKey() > snapshot;
    }

    private void install(Map<String, Cell> batch) {
        if (batch.isEmpty()) {
            return;
        }
        version++;
        batch.forEach((key, cell) -> {
            versions.computeIfAbsent(key, absent -> new TreeMap<>()).put(version, cell);
            if (!cell.deleted()) {
                latest.put(key, cell.value());
            } else if (!bug.equals("delete-leaves-cached-value")) {
                latest.remove(key);
            }
        });
        vacuum();
    }

    /** Keeps each key's newest version and those that an open snapshot reads. */
    private void vacuum() {
        for (NavigableMap<Long, Cell> chain : versions.values()) {
            Set<Long> needed = new TreeSet<>(Set.of(chain.lastKey()));
            for (long pin : pins.keySet()) {
                Optional.ofNullable(chain.floorKey(pin)).ifPresent(needed::add);
            }
            chain.keySet().retainAll(needed);
        }
    }

    private void close(Session session) {
        if (bug.equals("shared-snapshot-unpinned")) {
            pins.remove(session.snapshot);
        } else {
            pins.computeIfPresent(session.snapshot, (pin, readers) -> readers == 1 ? null : readers - 1);
        }
        session.open = false;
        session.snapshot = 0;
        session.buffer.clear();
        session.writeSet.clear();
        session.undoLog.clear();
        if (!bug.equals("savepoints-outlive-transaction")) {
            session.marks.clear();
        }
    }

    @Override
    public String toString() {
        return List.of(version, versions, latest, pins, sessions).toString();
    }
}
