package acme;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One user's mail, with running unread counts and cached label searches. */
final class MailStore {
    private static final int QUOTA = 3;
    private static final int PAGE_SIZE = 2;

    enum Box {
        INBOX,
        ARCHIVE,
        TRASH
    }

    static final class Mail {
        final long id;
        final Set<String> labels = new TreeSet<>();
        Box box = Box.INBOX;
        boolean seen;

        Mail(long id) {
            this.id = id;
        }

        @Override
        public String toString() {
            return List.of(box, seen, labels).toString();
        }
    }

    private final String bug;
    private final NavigableMap<Long, Mail> mails = new TreeMap<>();
    /** The folder that each trashed message came from. */
    private final Map<Long, Box> origins = new TreeMap<>();

    private final Map<String, NavigableSet<Long>> byLabel = new TreeMap<>();
    private final Map<Box, Integer> unreadByBox = new EnumMap<>(Box.class);
    private final Map<String, Integer> unreadByLabel = new TreeMap<>();
    private final Map<String, List<Long>> pages = new TreeMap<>();
    private long lastId;

    MailStore(String bug) {
        this.bug = bug;
    }

    void deliver() {
        if (mails.size() >= QUOTA) {
            throw new IllegalStateException("mailbox full");
        }
        lastId = (bug.equals("id-from-message-count") ? mails.size() : lastId) + 1;
        Mail mail = new Mail(lastId);
        mails.put(mail.id, mail);
        tally(mail, 1);
    }

    void setSeen(long id, boolean seen) {
        Mail mail = find(id);
        if (mail.seen == seen && !bug.equals("repeated-mark-counts-again")) {
            return;
        }
        mail.seen = seen;
        int change = seen ? -1 : 1;
        add(unreadByBox, mail.box, change);
        if (mail.box != Box.TRASH || bug.equals("marking-in-trash-changes-labels")) {
            mail.labels.forEach(label -> add(unreadByLabel, label, change));
        }
    }

    void markAllSeen(Box box) {
        for (Mail mail : mails.values()) {
            if (!mail.seen && (mail.box == box || bug.equals("mark-all-ignores-folder"))) {
                setSeen(mail.id, true);
            }
        }
    }

    void move(long id, Box box) {
        Mail mail = find(id);
        if (box == Box.TRASH) {
            origins.putIfAbsent(id, mail.box);
        } else if (!bug.equals("origin-survives-move")) {
            origins.remove(id);
        }
        relocate(mail, box);
        mail.labels.forEach(pages::remove);
    }

    void restore(long id) {
        Mail mail = find(id);
        if (mail.box != Box.TRASH) {
            throw new IllegalStateException("not in the trash: " + id);
        }
        Box origin = origins.remove(id);
        relocate(mail, bug.equals("restore-always-to-inbox") ? Box.INBOX : origin);
        if (!bug.equals("restore-keeps-cached-page")) {
            mail.labels.forEach(pages::remove);
        }
    }

    void emptyTrash() {
        for (Mail mail : List.copyOf(mails.values())) {
            if (mail.box != Box.TRASH) {
                continue;
            }
            mails.remove(mail.id);
            origins.remove(mail.id);
            for (String label : mail.labels) {
                unindex(label, mail.id);
                if (bug.equals("purge-uncounts-labels-again") && !mail.seen) {
                    add(unreadByLabel, label, -1);
                }
            }
        }
        if (!bug.equals("emptied-trash-keeps-count")) {
            unreadByBox.remove(Box.TRASH);
        }
    }

    void addLabel(long id, String label) {
        Mail mail = find(id);
        boolean added = mail.labels.add(label);
        byLabel.computeIfAbsent(label, unused -> new TreeSet<>()).add(id);
        if (countsForLabels(mail) && (added || bug.equals("merge-counts-overlap-twice"))) {
            add(unreadByLabel, label, 1);
        }
        pages.remove(label);
    }

    void removeLabel(long id, String label) {
        Mail mail = find(id);
        if (mail.labels.remove(label)) {
            unindex(label, id);
            if (countsForLabels(mail)) {
                add(unreadByLabel, label, -1);
            }
            if (!bug.equals("unlabel-keeps-cached-page")) {
                pages.remove(label);
            }
        }
    }

    void mergeLabel(String source, String target) {
        for (long id : List.copyOf(idsWith(source))) {
            removeLabel(id, source);
            addLabel(id, target);
        }
    }

    int unreadIn(Box box) {
        return unreadByBox.getOrDefault(box, 0);
    }

    int unreadWith(String label) {
        return unreadByLabel.getOrDefault(label, 0);
    }

    List<Long> search(String label) {
        return pages.computeIfAbsent(label, this::firstPage);
    }

    private List<Long> firstPage(String label) {
        Stream<Long> ids = idsWith(label).descendingSet().stream();
        if (bug.equals("page-cut-before-filter")) {
            ids = ids.limit(PAGE_SIZE);
        }
        return ids.filter(id -> find(id).box != Box.TRASH).limit(PAGE_SIZE).toList();
    }

    private void relocate(Mail mail, Box box) {
        tally(mail, -1);
        mail.box = box;
        tally(mail, 1);
    }

    private void tally(Mail mail, int change) {
        if (!mail.seen) {
            add(unreadByBox, mail.box, change);
        }
        if (countsForLabels(mail)) {
            mail.labels.forEach(label -> add(unreadByLabel, label, change));
        }
    }

    private void unindex(String label, long id) {
        Set<Long> ids = byLabel.get(label);
        if (ids != null && ids.remove(id) && ids.isEmpty()) {
            byLabel.remove(label);
        }
    }

    private NavigableSet<Long> idsWith(String label) {
        return byLabel.getOrDefault(label, Collections.emptyNavigableSet());
    }

    private Mail find(long id) {
        Mail mail = mails.get(id);
        if (mail == null) {
            throw new IllegalArgumentException("no such message: " + id);
        }
        return mail;
    }

    private static boolean countsForLabels(Mail mail) {
        return !mail.seen && mail.box != Box.TRASH;
    }

    private static <K> void add(Map<K, Integer> counts, K key, int change) {
        if (counts.merge(key, change, Integer::sum) <= 0) {
            counts.remove(key);
        }
    }

    Collection<Mail> newestFirst() {
        return mails.descendingMap().values();
    }

    Box home(Mail mail) {
        return mail.box == Box.TRASH ? origins.get(mail.id) : mail.box;
    }

    long lastId() {
        return lastId;
    }

    @Override
    public String toString() {
        return List.of(lastId, mails, origins, byLabel, unreadByBox, unreadByLabel, pages)
                .toString();
    }
}
