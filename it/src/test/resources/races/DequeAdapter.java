package acme;

import java.util.ArrayList;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingDeque;

/** Adapts the JDK deque that the system property {@code variant} names. */
public class DequeAdapter implements DequeSpec.Adapter {
    private static final boolean IS_LOCK_FREE = "ConcurrentLinkedDeque".equals(System.getProperty("variant"));

    private final Deque<Long> deque = IS_LOCK_FREE ? new ConcurrentLinkedDeque<>() : new LinkedBlockingDeque<>();

    @Override
    public void init(DequeSpec.State initial) {}

    @Override
    public void addFirst(long item) {
        deque.addFirst(item);
    }

    @Override
    public void addLast(long item) {
        deque.addLast(item);
    }

    @Override
    public long peekFirst() {
        return toReply(deque.peekFirst());
    }

    @Override
    public long peekLast() {
        return toReply(deque.peekLast());
    }

    @Override
    public long pollFirst() {
        return toReply(deque.pollFirst());
    }

    @Override
    public long pollLast() {
        return toReply(deque.pollLast());
    }

    @Override
    public void observe(DequeSpec.Check check) {
        check.items(new ArrayList<>(deque));
    }

    private static long toReply(Long item) {
        return item == null ? 0 : item;
    }
}
