package acme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A sliding-window sender with a ring buffer and modular sequence numbers. */
final class StreamSender {
    private static final int CAPACITY = 3;
    private static final int SLOT_COUNT = 4;
    private static final int SEQUENCE_MODULUS = 8;
    private static final int MAX_WINDOW = 2;
    private static final int BASE_TIMEOUT = 2;
    private static final int MAX_RETRIES = 1;
    private static final int DUPLICATE_THRESHOLD = 2;
    private static final long NO_DEADLINE = -1;

    enum Phase {
        OPEN,
        CLOSING,
        CLOSED,
        ABORTED
    }

    private final String bug;
    private final long[] slots = new long[SLOT_COUNT];
    private final List<Long> transmitted = new ArrayList<>();
    private Phase phase = Phase.OPEN;
    private int headIndex;
    private int bufferedCount;
    private int oldestSequence;
    private int nextSequence;
    private int window = MAX_WINDOW;
    private int retryCount;
    private int duplicateCount;
    private long now;
    private long deadline = NO_DEADLINE;

    StreamSender(String bug) {
        this.bug = bug;
    }

    boolean write(long payload) {
        int capacity = bug.equals("capacity-off-by-one") ? SLOT_COUNT : CAPACITY;
        if (phase != Phase.OPEN || bufferedCount >= capacity) {
            return false;
        }
        slots[(headIndex + bufferedCount++) % SLOT_COUNT] = payload;
        if (bug.equals("write-restarts-timer")) {
            deadline = NO_DEADLINE;
        }
        flush();
        return true;
    }

    /** Returns the sequence number that acknowledges {@code count} more segments. */
    int computeAckSequence(int count) {
        return (oldestSequence + count) % SEQUENCE_MODULUS;
    }

    boolean receiveAck(int sequence) {
        if (countInFlight() == 0) {
            return false;
        }
        int count = Math.floorMod(sequence - oldestSequence, SEQUENCE_MODULUS);
        boolean isInvalid =
                count > countInFlight() || (bug.equals("sequence-comparison-ignores-wrap") && sequence > nextSequence);
        if (isInvalid) {
            if (bug.equals("invalid-ack-restarts-timer")) {
                startTimer();
            } else if (bug.equals("invalid-ack-resets-retries")) {
                retryCount = 0;
            }
            return false;
        }
        if (count == 0) {
            if (duplicateCount < DUPLICATE_THRESHOLD && ++duplicateCount == DUPLICATE_THRESHOLD) {
                retransmit();
            }
            return true;
        }
        oldestSequence = sequence;
        bufferedCount -= count;
        headIndex += count;
        if (bug.equals("head-index-skips-wrap") ? headIndex == SLOT_COUNT : headIndex >= SLOT_COUNT) {
            headIndex -= SLOT_COUNT;
        }
        if (!bug.equals("duplicates-survive-ack")) {
            duplicateCount = 0;
        }
        if (!bug.equals("backoff-survives-ack")) {
            retryCount = 0;
        }
        deadline = NO_DEADLINE;
        flush();
        return true;
    }

    void updateWindow(int segmentCount) {
        window = segmentCount;
        if (bug.equals("smaller-window-rewinds-sequence") && countInFlight() > window) {
            nextSequence = computeAckSequence(window);
        }
        if (!bug.equals("window-update-does-not-flush")) {
            flush();
        }
    }

    void shutdown() {
        phase = Phase.CLOSING;
        if (bug.equals("shutdown-discards-unsent")) {
            bufferedCount = countInFlight();
        }
        flush();
    }

    void reconnect() {
        phase = Phase.OPEN;
        if (!bug.equals("reconnect-keeps-window")) {
            window = MAX_WINDOW;
        }
    }

    void tick() {
        if (++now != deadline) {
            return;
        }
        if (retryCount >= MAX_RETRIES) {
            abort();
            return;
        }
        retryCount++;
        retransmit();
        startTimer();
    }

    private void abort() {
        phase = Phase.ABORTED;
        bufferedCount = 0;
        oldestSequence = nextSequence;
        duplicateCount = 0;
        deadline = NO_DEADLINE;
        if (!bug.equals("retries-survive-abort")) {
            retryCount = 0;
        }
    }

    private void flush() {
        while (countInFlight() < Math.min(window, bufferedCount)) {
            transmitted.add(slots[(headIndex + countInFlight()) % SLOT_COUNT]);
            nextSequence = (nextSequence + 1) % SEQUENCE_MODULUS;
        }
        if (deadline == NO_DEADLINE && countInFlight() > 0) {
            startTimer();
        }
        if (phase == Phase.CLOSING && bufferedCount == 0) {
            phase = Phase.CLOSED;
        }
    }

    private void retransmit() {
        int index =
                bug.equals("newest-segment-retransmitted") ? (headIndex + countInFlight() - 1) % SLOT_COUNT : headIndex;
        transmitted.add(slots[index]);
    }

    private void startTimer() {
        deadline = now + BASE_TIMEOUT + retryCount;
    }

    private int countInFlight() {
        return Math.floorMod(nextSequence - oldestSequence, SEQUENCE_MODULUS);
    }

    /** Returns the payloads transmitted since the previous call. */
    List<Long> drainTransmitted() {
        List<Long> payloads = List.copyOf(transmitted);
        transmitted.clear();
        return payloads;
    }

    Phase getPhase() {
        return phase;
    }

    int getBufferedCount() {
        return bufferedCount;
    }

    @Override
    public String toString() {
        return List.of(
                        phase,
                        Arrays.toString(slots),
                        headIndex,
                        bufferedCount,
                        oldestSequence,
                        nextSequence,
                        window,
                        retryCount,
                        duplicateCount,
                        deadline == NO_DEADLINE ? NO_DEADLINE : deadline - now)
                .toString();
    }
}
