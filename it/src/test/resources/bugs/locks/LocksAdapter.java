package acme;

import java.util.List;

/** Drives a lock manager with the named bug, or a correct one for the empty name. Only its events can be seen. */
public class LocksAdapter implements LocksSpec.Adapter {
    private final LockManager manager;
    private List<LockManager.Notice> notices = List.of();

    public LocksAdapter() {
        this(System.getProperty("bug", ""));
    }

    public LocksAdapter(String bug) {
        manager = new LockManager(bug);
    }

    @Override
    public void init(LocksSpec.State initial) {}

    @Override
    public void acquire(String client, String resource, LocksSpec.Mode mode) {
        manager.acquire(client, resource, mode == LocksSpec.Mode.Write);
        notices = manager.drain();
    }

    @Override
    public void upgrade(String client, String resource) {
        manager.upgrade(client, resource);
        notices = manager.drain();
    }

    @Override
    public void downgrade(String client, String resource) {
        manager.downgrade(client, resource);
        notices = manager.drain();
    }

    @Override
    public void release(String client, String resource) {
        manager.release(client, resource);
        notices = manager.drain();
    }

    @Override
    public void withdraw(String client, String resource) {
        manager.withdraw(client, resource);
        notices = manager.drain();
    }

    @Override
    public void disconnect(String client) {
        manager.disconnect(client);
        notices = manager.drain();
    }

    @Override
    public void store(String resource, long token) {
        manager.store(resource, token);
        notices = manager.drain();
    }

    public List<LocksSpec.Event> view() {
        return notices.stream().map(LocksAdapter::event).toList();
    }

    @Override
    public void observe(LocksSpec.Check check) {
        check.published(view());
    }

    private static LocksSpec.Event event(LockManager.Notice notice) {
        LocksSpec.Kind kind = switch (notice.type()) {
            case GRANTED -> LocksSpec.Kind.Granted;
            case QUEUED -> LocksSpec.Kind.Queued;
            case RELEASED -> LocksSpec.Kind.Released;
            case WITHDRAWN -> LocksSpec.Kind.Withdrawn;
            case DENIED -> LocksSpec.Kind.Denied;
            case STORED -> LocksSpec.Kind.Stored;
            case FENCED -> LocksSpec.Kind.Fenced;
        };
        return new LocksSpec.Event(kind, notice.resource(), notice.client(), notice.token());
    }

    @Override
    public String toString() {
        return notices + " " + manager;
    }
}
