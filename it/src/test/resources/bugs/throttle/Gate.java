package acme;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Admits calls to a backend through per-client token buckets and a circuit breaker. */
final class Gate {
    static final long BURST = 3;
    private static final long TICKS_PER_TOKEN = 2;
    private static final int FAILURE_LIMIT = 2;
    private static final long FIRST_COOLDOWN = 1;
    private static final long MAX_COOLDOWN = 4;

    enum Circuit {
        CLOSED,
        OPEN,
        HALF_OPEN
    }

    enum Kind {
        ALLOWED,
        THROTTLED,
        SHED
    }

    /** Handed back with a call's result. The epoch counts the circuit's transitions. */
    record Permit(long epoch) {}

    /** The permit is null unless the call is allowed. */
    record Decision(Kind kind, long remaining, long retryAfter, Permit permit) {}

    private static final class Bucket {
        long tokens = BURST;
        long refilledAt;
        long usedAt;

        Bucket(long now) {
            refilledAt = now;
        }

        @Override
        public String toString() {
            return List.of(tokens, refilledAt, usedAt).toString();
        }
    }

    private final String bug;
    private final Map<String, Bucket> buckets = new TreeMap<>();
    private Circuit circuit = Circuit.CLOSED;
    private long epoch;
    private int failures;
    private long cooldown = FIRST_COOLDOWN;
    private long retryAt;
    private boolean probeOut;
    private long now;

    Gate(String bug) {
        this.bug = bug;
    }

    Decision acquire(String client, long cost) {
        Bucket bucket = buckets.computeIfAbsent(client, absent -> new Bucket(now));
        bucket.usedAt = now;
        refill(bucket);
        if (circuit == Circuit.OPEN || (circuit == Circuit.HALF_OPEN && probeOut)) {
            if (bug.equals("shed-call-costs-tokens") && bucket.tokens >= cost) {
                bucket.tokens -= cost;
            }
            return new Decision(Kind.SHED, bucket.tokens, Math.max(1, retryAt - now), null);
        }
        if (bucket.tokens < cost) {
            long wait = bucket.refilledAt + (cost - bucket.tokens) * TICKS_PER_TOKEN - now;
            if (bug.equals("throttled-call-drains-bucket")) {
                bucket.tokens = 0;
            }
            if (bug.equals("throttled-call-takes-probe")) {
                probeOut = circuit == Circuit.HALF_OPEN;
            }
            if (bug.equals("throttling-counts-as-failure")) {
                onFailure();
            }
            return new Decision(Kind.THROTTLED, bucket.tokens, wait, null);
        }
        bucket.tokens -= cost;
        probeOut = circuit == Circuit.HALF_OPEN;
        return new Decision(Kind.ALLOWED, bucket.tokens, 0, new Permit(epoch));
    }

    void release(Permit permit, boolean success) {
        if (permit.epoch() != epoch && !(bug.equals("old-call-taken-for-probe") && circuit == Circuit.HALF_OPEN)) {
            return;
        }
        if (success) {
            onSuccess();
        } else {
            onFailure();
        }
    }

    void forceOpen() {
        open();
    }

    void forceClose() {
        failures = 0;
        if (!bug.equals("manual-close-keeps-backoff")) {
            cooldown = FIRST_COOLDOWN;
        }
        transition(Circuit.CLOSED);
    }

    void tick() {
        now++;
        if (circuit == Circuit.OPEN && now >= retryAt) {
            transition(Circuit.HALF_OPEN);
        }
        // A bucket left alone for this long is full again, so it can be dropped.
        long idleLimit = (bug.equals("idle-bucket-evicted-early") ? BURST - 1 : BURST) * TICKS_PER_TOKEN;
        buckets.values().removeIf(bucket -> now - bucket.usedAt >= idleLimit);
    }

    private void refill(Bucket bucket) {
        long earned = (now - bucket.refilledAt) / TICKS_PER_TOKEN;
        bucket.tokens = Math.min(BURST, bucket.tokens + earned);
        bucket.refilledAt += earned * TICKS_PER_TOKEN;
        boolean full = bucket.tokens == BURST && !bug.equals("full-bucket-banks-time");
        if (full || bug.equals("refill-drops-fraction")) {
            bucket.refilledAt = now;
        }
    }

    private void onSuccess() {
        if (circuit == Circuit.HALF_OPEN) {
            if (!bug.equals("failures-survive-recovery")) {
                failures = 0;
            }
            cooldown = FIRST_COOLDOWN;
            transition(Circuit.CLOSED);
        } else if (!bug.equals("success-keeps-failure-streak")) {
            failures = 0;
        }
    }

    private void onFailure() {
        if (circuit == Circuit.HALF_OPEN) {
            long doubled = Math.min(2 * cooldown, MAX_COOLDOWN);
            if (!bug.equals("backoff-one-step-late")) {
                cooldown = doubled;
            }
            open();
            cooldown = doubled;
        } else if (++failures >= FAILURE_LIMIT) {
            open();
        }
    }

    private void open() {
        retryAt = now + cooldown;
        transition(Circuit.OPEN);
    }

    private void transition(Circuit next) {
        circuit = next;
        probeOut = false;
        epoch++;
    }

    Circuit circuit() {
        return circuit;
    }

    @Override
    public String toString() {
        return List.of(now, buckets, circuit, epoch, failures, cooldown, retryAt, probeOut)
                .toString();
    }
}
