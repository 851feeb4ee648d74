package acme;

import java.util.HashMap;
import java.util.Map;

/** Drives a file store with the named bug, or a correct one for the empty name. */
public class DriveAdapter implements DriveSpec.Adapter {
    private static final String OWNER = "ann";
    private static final String GUEST = "bob";

    private final FileStore store;
    private FileStore.Outcome last = FileStore.Outcome.OK;

    public DriveAdapter() {
        this(System.getProperty("bug", ""));
    }

    public DriveAdapter(String bug) {
        store = new FileStore(bug, OWNER);
    }

    @Override
    public void init(DriveSpec.State initial) {}

    @Override
    public void mkdir(long parent, String name) {
        last = store.mkdir(parent, name);
    }

    @Override
    public void upload(String user, long parent, String name, long bytes) {
        last = store.upload(user, parent, name, bytes);
    }

    @Override
    public void rename(long id, String name) {
        last = store.rename(id, name);
    }

    @Override
    public void move(long id, long parent) {
        last = store.move(id, parent);
    }

    @Override
    public void trash(long id) {
        last = store.trash(id);
    }

    @Override
    public void restore(long id) {
        last = store.restore(id);
    }

    @Override
    public void emptyTrash() {
        last = store.emptyTrash();
    }

    @Override
    public void share(long id, DriveSpec.Role role) {
        FileStore.Access access = switch (role) {
            case NoAccess -> FileStore.Access.NONE;
            case Viewer -> FileStore.Access.READ;
            case Editor -> FileStore.Access.WRITE;
        };
        last = store.share(id, access);
    }

    @Override
    public void visit(long id) {
        last = store.openAsGuest(id);
    }

    public DriveSpec.State view() {
        Map<Long, DriveSpec.Node> nodes = new HashMap<>();
        Map<Long, DriveSpec.Role> shares = new HashMap<>();
        for (FileStore.Entry entry : store.entries()) {
            nodes.put(entry.id, node(entry));
            if (entry.grant != FileStore.Access.NONE) {
                boolean writes = entry.grant == FileStore.Access.WRITE;
                shares.put(entry.id, writes ? DriveSpec.Role.Editor : DriveSpec.Role.Viewer);
            }
        }
        Map<String, Long> used = Map.of(OWNER, store.used(OWNER), GUEST, store.used(GUEST));
        return new DriveSpec.State(nodes, shares, used, result());
    }

    private DriveSpec.Node node(FileStore.Entry entry) {
        DriveSpec.Kind kind = entry.folder ? DriveSpec.Kind.Folder : DriveSpec.Kind.File;
        return new DriveSpec.Node(
                entry.parent, entry.name, kind, entry.creator, entry.bytes, store.isTrashed(entry.id));
    }

    private DriveSpec.Result result() {
        return switch (last) {
            case OK -> DriveSpec.Result.Ok;
            case NOT_FOUND -> DriveSpec.Result.NotFound;
            case CONFLICT -> DriveSpec.Result.Conflict;
            case DENIED -> DriveSpec.Result.Denied;
            case OVER_QUOTA -> DriveSpec.Result.OverQuota;
            case CYCLE -> DriveSpec.Result.Cycle;
            case FULL -> DriveSpec.Result.Full;
        };
    }

    @Override
    public void observe(DriveSpec.Check check) {
        DriveSpec.State state = view();
        check.nodes(state.nodes()).shares(state.shares()).used(state.used()).lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + store;
    }
}
