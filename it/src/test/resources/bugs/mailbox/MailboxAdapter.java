package acme;

import java.util.List;
import java.util.Set;

/** Drives a mail store with the named bug, or a correct one for the empty name. */
public class MailboxAdapter implements MailboxSpec.Adapter {
    private final MailStore store;
    private long count;
    private List<Long> page = List.of();

    public MailboxAdapter() {
        this(System.getProperty("bug", ""));
    }

    public MailboxAdapter(String bug) {
        store = new MailStore(bug);
    }

    @Override
    public void init(MailboxSpec.State initial) {}

    @Override
    public void deliver() {
        command(store::deliver);
    }

    @Override
    public void setSeen(long id, boolean seen) {
        command(() -> store.setSeen(id, seen));
    }

    @Override
    public void markAllSeen(MailboxSpec.Folder folder) {
        command(() -> store.markAllSeen(box(folder)));
    }

    @Override
    public void move(long id, MailboxSpec.Folder folder) {
        command(() -> store.move(id, box(folder)));
    }

    @Override
    public void restore(long id) {
        command(() -> store.restore(id));
    }

    @Override
    public void emptyTrash() {
        command(store::emptyTrash);
    }

    @Override
    public void addLabel(long id, String label) {
        command(() -> store.addLabel(id, label));
    }

    @Override
    public void removeLabel(long id, String label) {
        command(() -> store.removeLabel(id, label));
    }

    @Override
    public void mergeLabel(String source, String target) {
        command(() -> store.mergeLabel(source, target));
    }

    @Override
    public void unreadIn(MailboxSpec.Folder folder) {
        answer(store.unreadIn(box(folder)), List.of());
    }

    @Override
    public void unreadWith(String label) {
        answer(store.unreadWith(label), List.of());
    }

    @Override
    public void search(String label) {
        answer(0, store.search(label));
    }

    private void command(Runnable call) {
        call.run();
        answer(0, List.of());
    }

    private void answer(long number, List<Long> found) {
        count = number;
        page = found;
    }

    public MailboxSpec.State view() {
        List<MailboxSpec.Message> messages =
                store.newestFirst().stream().map(this::message).toList();
        return new MailboxSpec.State(messages, store.lastId() + 1, count, page);
    }

    private MailboxSpec.Message message(MailStore.Mail mail) {
        return new MailboxSpec.Message(
                mail.id, folder(mail.box), folder(store.home(mail)), mail.seen, Set.copyOf(mail.labels));
    }

    private static MailStore.Box box(MailboxSpec.Folder folder) {
        return switch (folder) {
            case Inbox -> MailStore.Box.INBOX;
            case Archive -> MailStore.Box.ARCHIVE;
            case Trash -> MailStore.Box.TRASH;
        };
    }

    private static MailboxSpec.Folder folder(MailStore.Box box) {
        return switch (box) {
            case INBOX -> MailboxSpec.Folder.Inbox;
            case ARCHIVE -> MailboxSpec.Folder.Archive;
            case TRASH -> MailboxSpec.Folder.Trash;
        };
    }

    @Override
    public void observe(MailboxSpec.Check check) {
        MailboxSpec.State state = view();
        check.messages(state.messages())
                .nextId(state.nextId())
                .count(state.count())
                .page(state.page());
    }

    @Override
    public String toString() {
        return count + " " + page + " " + store;
    }
}
