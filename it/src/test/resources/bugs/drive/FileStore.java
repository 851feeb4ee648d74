package acme;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A tree of files with a trash, inherited shares for one guest, and a quota for each user. */
final class FileStore {
    private static final long ROOT = 0;
    private static final int MAX_ENTRIES = 3;
    private static final long QUOTA = 3;

    enum Outcome {
        OK,
        NOT_FOUND,
        CONFLICT,
        DENIED,
        OVER_QUOTA,
        CYCLE,
        FULL
    }

    /** Weakest first. */
    enum Access {
        NONE,
        READ,
        WRITE
    }

    static final class Entry {
        final long id;
        final boolean folder;
        final String creator;
        long parent;
        String name;
        long bytes;
        Access grant = Access.NONE;
        /** Includes trashed children, which have given up their names. */
        final Set<Long> children = new TreeSet<>();

        final Map<String, Long> byName = new TreeMap<>();

        Entry(long id, boolean folder, String creator, long parent, String name) {
            this.id = id;
            this.folder = folder;
            this.creator = creator;
            this.parent = parent;
            this.name = name;
        }

        @Override
        public String toString() {
            return List.of(id, folder, creator, parent, name, bytes, grant, children, byName)
                    .toString();
        }
    }

    private final String bug;
    private final String owner;
    private final Entry root;
    private final Map<Long, Entry> entries = new TreeMap<>();
    private final Set<Long> bin = new TreeSet<>();
    private final Map<String, Long> usage = new TreeMap<>();
    /** The guest's effective access, to save a walk to the root on each request. */
    private final Map<Long, Access> accessCache = new TreeMap<>();

    FileStore(String bug, String owner) {
        this.bug = bug;
        this.owner = owner;
        root = new Entry(ROOT, true, owner, ROOT, "");
    }

    Outcome mkdir(long parentId, String name) {
        Entry parent = liveFolder(parentId);
        if (parent == null) {
            return Outcome.NOT_FOUND;
        }
        if (parent.byName.containsKey(name)) {
            return Outcome.CONFLICT;
        }
        if (entries.size() >= MAX_ENTRIES) {
            return Outcome.FULL;
        }
        create(parent, name, true, owner);
        return Outcome.OK;
    }

    Outcome upload(String user, long parentId, String name, long bytes) {
        Entry parent = liveFolder(parentId);
        if (parent == null) {
            return Outcome.NOT_FOUND;
        }
        Access needed = bug.equals("viewer-uploads") ? Access.READ : Access.WRITE;
        if (!user.equals(owner) && guestAccess(parent).compareTo(needed) < 0) {
            return Outcome.DENIED;
        }
        Long existing = parent.byName.get(name);
        if (existing != null) {
            return overwrite(user, entries.get(existing), bytes);
        }
        if (entries.size() >= MAX_ENTRIES) {
            return Outcome.FULL;
        }
        if (used(user) + bytes > QUOTA) {
            return Outcome.OVER_QUOTA;
        }
        create(parent, name, false, user).bytes = bytes;
        charge(user, bytes);
        return Outcome.OK;
    }

    private Outcome overwrite(String user, Entry file, long bytes) {
        if (file.folder) {
            return Outcome.CONFLICT;
        }
        String payer = bug.equals("overwrite-charges-the-editor") ? user : file.creator;
        long growth = bytes - file.bytes;
        if (used(payer) + (bug.equals("overwrite-needs-room-for-both") ? bytes : growth) > QUOTA) {
            return Outcome.OVER_QUOTA;
        }
        file.bytes = bytes;
        charge(payer, growth);
        return Outcome.OK;
    }

    Outcome rename(long id, String name) {
        Entry entry = live(id);
        if (entry == null) {
            return Outcome.NOT_FOUND;
        }
        Entry parent = parentOf(entry);
        if (parent.byName.getOrDefault(name, id) != id) {
            return Outcome.CONFLICT;
        }
        if (!bug.equals("rename-keeps-old-name")) {
            parent.byName.remove(entry.name);
        }
        entry.name = name;
        parent.byName.put(name, id);
        return Outcome.OK;
    }

    Outcome move(long id, long targetId) {
        Entry entry = live(id);
        Entry target = liveFolder(targetId);
        if (entry == null || target == null) {
            return Outcome.NOT_FOUND;
        }
        if (bug.equals("folder-moves-into-its-child") ? target == entry : isWithin(target, entry)) {
            return Outcome.CYCLE;
        }
        if (target.byName.getOrDefault(entry.name, id) != id) {
            return Outcome.CONFLICT;
        }
        if (bug.equals("move-keeps-access-of-children")) {
            accessCache.remove(id);
        } else {
            forgetAccess(entry);
        }
        parentOf(entry).children.remove(id);
        parentOf(entry).byName.remove(entry.name);
        attach(entry, target);
        return Outcome.OK;
    }

    Outcome trash(long id) {
        Entry entry = live(id);
        if (entry == null) {
            return Outcome.NOT_FOUND;
        }
        parentOf(entry).byName.remove(entry.name);
        bin.add(id);
        return Outcome.OK;
    }

    Outcome restore(long id) {
        if (!bin.contains(id)) {
            return Outcome.NOT_FOUND;
        }
        Entry entry = entries.get(id);
        Entry home = parentOf(entry);
        boolean homeless = bug.equals("restore-checks-only-the-parent") ? bin.contains(home.id) : isHidden(home);
        Entry target = homeless ? root : home;
        if (target.byName.containsKey(entry.name)) {
            return Outcome.CONFLICT;
        }
        if (homeless) {
            if (!bug.equals("rescued-entry-purged-with-old-folder")) {
                home.children.remove(id);
            }
            if (!bug.equals("rescued-entry-keeps-access")) {
                forgetAccess(entry);
            }
        }
        bin.remove(id);
        attach(entry, target);
        return Outcome.OK;
    }

    Outcome emptyTrash() {
        for (long id : bin) {
            Entry entry = entries.get(id);
            // It may already have gone with a trashed folder above it.
            if (entry == null) {
                continue;
            }
            parentOf(entry).children.remove(id);
            if (bug.equals("purge-frees-a-reused-name")) {
                parentOf(entry).byName.remove(entry.name);
            }
            purge(id, true);
        }
        bin.clear();
        return Outcome.OK;
    }

    private void purge(long id, boolean top) {
        Entry entry = entries.remove(id);
        if (entry == null) {
            return;
        }
        accessCache.remove(id);
        if (top || !bug.equals("nested-files-not-refunded")) {
            charge(entry.creator, -entry.bytes);
        }
        entry.children.forEach(child -> purge(child, false));
    }

    Outcome share(long id, Access access) {
        Entry entry = live(id);
        if (entry == null) {
            return Outcome.NOT_FOUND;
        }
        entry.grant = access;
        forgetAccess(entry);
        return Outcome.OK;
    }

    Outcome openAsGuest(long id) {
        Entry entry = live(id);
        if (entry == null) {
            return Outcome.NOT_FOUND;
        }
        return guestAccess(entry) == Access.NONE ? Outcome.DENIED : Outcome.OK;
    }

    private Access guestAccess(Entry entry) {
        return entry == root ? Access.NONE : accessCache.computeIfAbsent(entry.id, id -> resolveAccess(entry));
    }

    private Access resolveAccess(Entry entry) {
        Access best = Access.NONE;
        for (Entry at = entry; at != root; at = parentOf(at)) {
            if (at.grant.compareTo(best) > 0) {
                best = at.grant;
                if (bug.equals("nearest-share-wins")) {
                    break;
                }
            }
        }
        return best;
    }

    private void forgetAccess(Entry entry) {
        accessCache.remove(entry.id);
        for (long id : entry.children) {
            Entry child = entries.get(id);
            if (child != null && child.parent == entry.id) {
                forgetAccess(child);
            }
        }
    }

    private Entry create(Entry parent, String name, boolean folder, String creator) {
        long id = 1;
        while (entries.containsKey(id)) {
            id++;
        }
        Entry entry = new Entry(id, folder, creator, parent.id, name);
        entries.put(id, entry);
        attach(entry, parent);
        return entry;
    }

    private void attach(Entry entry, Entry parent) {
        entry.parent = parent.id;
        parent.children.add(entry.id);
        parent.byName.put(entry.name, entry.id);
    }

    private void charge(String user, long bytes) {
        usage.merge(user, bytes, Long::sum);
        usage.remove(user, 0L);
    }

    private boolean isWithin(Entry entry, Entry folder) {
        return entry != root && (entry == folder || isWithin(parentOf(entry), folder));
    }

    private boolean isHidden(Entry entry) {
        return entry != root && (bin.contains(entry.id) || isHidden(parentOf(entry)));
    }

    private Entry parentOf(Entry entry) {
        return entry.parent == ROOT ? root : entries.get(entry.parent);
    }

    private Entry live(long id) {
        Entry entry = entries.get(id);
        return entry == null || isHidden(entry) ? null : entry;
    }

    private Entry liveFolder(long id) {
        Entry entry = id == ROOT ? root : live(id);
        return entry != null && entry.folder ? entry : null;
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    boolean isTrashed(long id) {
        return bin.contains(id);
    }

    long used(String user) {
        return usage.getOrDefault(user, 0L);
    }

    @Override
    public String toString() {
        return List.of(root, entries, bin, usage, accessCache).toString();
    }
}
