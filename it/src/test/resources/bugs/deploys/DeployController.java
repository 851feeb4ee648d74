package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Rolls versions out over a fleet in batches, with health gates, a queue and freeze windows. */
final class DeployController {
    /** The index of each batch's first host, then the size of the fleet. */
    private static final int[] BATCH_STARTS = {0, 1, 2, 4};

    private static final int LAST_BATCH = BATCH_STARTS.length - 2;
    private static final int MAX_FAILURES = 2;
    private static final long STAGE_TIMEOUT = 3;
    private static final long FIRST_VERSION = 1;
    private static final long NEVER = -1;

    enum Outcome {
        OK,
        STALE,
        BLOCKED,
        DUPLICATE,
        WRONG_STATUS,
        NOTHING_TO_UNDO,
        NOT_BLOCKED,
        NOT_FROZEN
    }

    record Ticket(long version, boolean hotfix) {}

    record Freeze(long start, long end) {}

    static final class Run {
        final Ticket ticket;
        /** What the hosts get back if the run is aborted. */
        final long fallback;

        int batch;
        boolean passed;
        int failures;
        long deadline;

        Run(Ticket ticket, long fallback) {
            this.ticket = ticket;
            this.fallback = fallback;
        }

        @Override
        public String toString() {
            return List.of(ticket, fallback, batch, passed, failures, deadline).toString();
        }
    }

    private final String bug;
    private final long[] hosts = new long[BATCH_STARTS[LAST_BATCH + 1]];
    private final Deque<Long> history = new ArrayDeque<>(List.of(FIRST_VERSION));
    private final List<Ticket> backlog = new ArrayList<>();
    /** The versions that are queued or rolling out. */
    private final Set<Long> inFlight = new TreeSet<>();

    private final Set<Long> quarantine = new TreeSet<>();
    private final Set<Freeze> calendar =
            new TreeSet<>(Comparator.comparingLong(Freeze::start).thenComparingLong(Freeze::end));

    private Run run;
    private boolean paused;
    private long newestRelease = FIRST_VERSION;
    private long frozenUntil = NEVER;
    private long now;

    DeployController(String bug) {
        this.bug = bug;
        Arrays.fill(hosts, FIRST_VERSION);
    }

    Outcome deploy(long version, boolean hotfix) {
        if (version <= newestRelease) {
            return Outcome.STALE;
        }
        if (quarantine.contains(version)) {
            return Outcome.BLOCKED;
        }
        boolean duplicate = bug.equals("queued-version-accepted-again")
                ? run != null && run.ticket.version() == version
                : inFlight.contains(version);
        if (duplicate) {
            return Outcome.DUPLICATE;
        }
        int position = backlog.size();
        if (hotfix && !bug.equals("hotfix-waits-its-turn")) {
            position = (int) backlog.stream().filter(Ticket::hotfix).count();
        }
        backlog.add(position, new Ticket(version, hotfix));
        inFlight.add(version);
        startNext();
        return Outcome.OK;
    }

    Outcome probe(boolean healthy) {
        if (run == null) {
            return Outcome.WRONG_STATUS;
        }
        run.passed = healthy;
        run.failures = healthy ? 0 : run.failures + 1;
        if (run.failures >= MAX_FAILURES) {
            quarantine.add(run.ticket.version());
            abort();
        }
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        calendar.removeIf(window -> window.end() <= now);
        calendar.stream().filter(window -> window.start() == now).forEach(this::open);
        if (run == null) {
            startNext();
        } else if (paused || isHeld(run.ticket)) {
            run.deadline++;
        } else if (run.passed) {
            advance();
        } else if (now >= run.deadline) {
            timeOut();
        }
        return Outcome.OK;
    }

    Outcome pause() {
        if (run == null || paused) {
            return Outcome.WRONG_STATUS;
        }
        paused = true;
        return Outcome.OK;
    }

    Outcome resume() {
        if (run == null || !paused) {
            return Outcome.WRONG_STATUS;
        }
        paused = false;
        run.passed = false;
        return Outcome.OK;
    }

    Outcome rollback() {
        if (run != null) {
            abort();
            return Outcome.OK;
        }
        if (history.size() == 1) {
            return Outcome.NOTHING_TO_UNDO;
        }
        quarantine.add(history.removeLast());
        if (!bug.equals("withdrawn-release-still-newest")) {
            newestRelease = history.getLast();
        }
        if (!(bug.equals("freeze-holds-back-rollback") && isFrozen())) {
            Arrays.fill(hosts, history.getLast());
        }
        return Outcome.OK;
    }

    Outcome unblock(long version) {
        return quarantine.remove(version) ? Outcome.OK : Outcome.NOT_BLOCKED;
    }

    Outcome freeze(long delay, long ticks) {
        Freeze window = new Freeze(now + delay, now + delay + ticks);
        calendar.add(window);
        if (delay == 0) {
            open(window);
        }
        return Outcome.OK;
    }

    Outcome liftFreeze() {
        if (!calendar.removeIf(window -> window.start() <= now)) {
            return Outcome.NOT_FROZEN;
        }
        frozenUntil = NEVER;
        startNext();
        return Outcome.OK;
    }

    private void open(Freeze window) {
        frozenUntil = bug.equals("short-freeze-ends-long-one") ? window.end() : Math.max(frozenUntil, window.end());
    }

    private boolean isFrozen() {
        return bug.equals("freeze-lasts-a-tick-longer") ? now <= frozenUntil : now < frozenUntil;
    }

    private boolean isHeld(Ticket ticket) {
        return isFrozen() && !ticket.hotfix();
    }

    private void startNext() {
        if (run == null && !backlog.isEmpty() && !isHeld(backlog.get(0))) {
            run = new Run(backlog.remove(0), history.getLast());
            installBatch();
        }
    }

    private void installBatch() {
        Arrays.fill(hosts, BATCH_STARTS[run.batch], BATCH_STARTS[run.batch + 1], run.ticket.version());
        run.deadline = now + STAGE_TIMEOUT;
    }

    private void advance() {
        run.batch++;
        if (!bug.equals("one-probe-passes-every-stage")) {
            run.passed = false;
        }
        installBatch();
        if (run.batch == LAST_BATCH) {
            complete();
        }
    }

    private void complete() {
        long version = run.ticket.version();
        newestRelease = version;
        if (!bug.equals("overtaken-request-still-starts")) {
            backlog.removeIf(ticket -> ticket.version() <= version);
            inFlight.removeIf(queued -> queued <= version);
        }
        if (bug.equals("next-starts-before-release-recorded")) {
            endRun();
            history.addLast(version);
        } else {
            history.addLast(version);
            endRun();
        }
    }

    private void timeOut() {
        long version = run.ticket.version();
        abort();
        if (bug.equals("timed-out-version-stays-in-flight")) {
            inFlight.add(version);
        }
    }

    private void abort() {
        int first = bug.equals("abort-reverts-last-batch-only") ? BATCH_STARTS[run.batch] : 0;
        Arrays.fill(hosts, first, BATCH_STARTS[run.batch + 1], run.fallback);
        endRun();
    }

    private void endRun() {
        inFlight.remove(run.ticket.version());
        run = null;
        if (!bug.equals("pause-outlives-rollout")) {
            paused = false;
        }
        startNext();
    }

    long now() {
        return now;
    }

    /** The rollout in progress, or null. */
    Run run() {
        return run;
    }

    boolean isPaused() {
        return paused;
    }

    List<Long> hosts() {
        return Arrays.stream(hosts).boxed().toList();
    }

    List<Long> history() {
        return List.copyOf(history);
    }

    List<Ticket> backlog() {
        return List.copyOf(backlog);
    }

    Set<Long> quarantine() {
        return Set.copyOf(quarantine);
    }

    List<Freeze> calendar() {
        return List.copyOf(calendar);
    }

    @Override
    public String toString() {
        return Arrays.asList(
                        now,
                        hosts(),
                        history,
                        backlog,
                        inFlight,
                        quarantine,
                        calendar,
                        run,
                        paused,
                        newestRelease,
                        frozenUntil)
                .toString();
    }
}
