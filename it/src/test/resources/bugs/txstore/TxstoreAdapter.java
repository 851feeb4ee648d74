package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a store with the named bug, or a correct one for the empty name. Open transactions are not observable. */
public class TxstoreAdapter implements TxstoreSpec.Adapter {
    private static final List<Long> SESSIONS = List.of(1L, 2L);
    private static final List<String> KEYS = List.of("a", "b");
    private static final long ABSENT = 0;

    public record View(Map<String, Long> data, TxstoreSpec.Reply reply) {}

    private final VersionedStore store;
    private TxstoreSpec.Reply last = reply(VersionedStore.Code.OK);

    public TxstoreAdapter() {
        this(System.getProperty("bug", ""));
    }

    public TxstoreAdapter(String bug) {
        store = new VersionedStore(bug);
        SESSIONS.forEach(store::connect);
    }

    @Override
    public void init(TxstoreSpec.State initial) {}

    @Override
    public void begin(long session) {
        last = reply(store.begin(session));
    }

    @Override
    public void read(long session, String key) {
        last = store.get(session, key)
                .map(value -> new TxstoreSpec.Reply(TxstoreSpec.Status.Found, value))
                .orElse(reply(VersionedStore.Code.NO_SUCH_KEY));
    }

    @Override
    public void write(long session, String key, long value) {
        last = reply(store.put(session, key, value));
    }

    @Override
    public void delete(long session, String key) {
        last = reply(store.delete(session, key));
    }

    @Override
    public void savepoint(long session) {
        last = reply(store.savepoint(session));
    }

    @Override
    public void rollbackToSavepoint(long session) {
        last = reply(store.rollbackToSavepoint(session));
    }

    @Override
    public void releaseSavepoint(long session) {
        last = reply(store.releaseSavepoint(session));
    }

    @Override
    public void commit(long session) {
        last = reply(store.commit(session));
    }

    @Override
    public void abort(long session) {
        last = reply(store.abort(session));
    }

    private static TxstoreSpec.Reply reply(VersionedStore.Code code) {
        TxstoreSpec.Status status = switch (code) {
            case OK -> TxstoreSpec.Status.Done;
            case NO_SUCH_KEY -> TxstoreSpec.Status.Missing;
            case CONFLICT -> TxstoreSpec.Status.Conflict;
            case IN_TRANSACTION -> TxstoreSpec.Status.InTransaction;
            case NO_SAVEPOINT -> TxstoreSpec.Status.NoSavepoint;
        };
        return new TxstoreSpec.Reply(status, ABSENT);
    }

    public View view() {
        Map<String, Long> data = new HashMap<>();
        for (String key : KEYS) {
            data.put(key, store.committed(key).orElse(ABSENT));
        }
        return new View(data, last);
    }

    @Override
    public void observe(TxstoreSpec.Check check) {
        View view = view();
        check.data(view.data()).reply(view.reply());
    }

    @Override
    public String toString() {
        return last + " " + store;
    }
}
