package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Pull requests, their reviews and checks, and a merge queue that builds one request at a time. */
final class MergeService {
    enum Status {
        OPEN,
        CLOSED,
        MERGED
    }

    enum Action {
        ENQUEUED,
        EXPEDITED,
        EJECTED,
        LANDED
    }

    record AuditRecord(Action action, long number, long revision, Set<String> approvers) {}

    static final class PullRequest {
        final long number;
        final String author;
        /** Each reviewer's latest verdict: true for an approval. */
        final Map<String, Boolean> verdicts = new TreeMap<>();

        Status status = Status.OPEN;
        long head = 1;
        /** Null until the head has been checked. */
        Boolean checkPassed;

        int approvals;
        int objections;
        boolean queued;

        PullRequest(long number, String author) {
            this.number = number;
            this.author = author;
        }

        Set<String> reviewers(boolean approving) {
            Set<String> names = new TreeSet<>(verdicts.keySet());
            names.removeIf(name -> verdicts.get(name) != approving);
            return names;
        }

        @Override
        public String toString() {
            return List.of(verdicts, status, head, approvals, objections, queued) + " " + checkPassed;
        }
    }

    /** A place in the queue, with what was known when it was taken. */
    private record Ticket(long number, long revision, Set<String> approvers) {}

    private final String bug;
    private final Map<Long, PullRequest> pulls = new TreeMap<>();
    private final List<Ticket> queue = new ArrayList<>();
    private final List<AuditRecord> audit = new ArrayList<>();
    private Ticket building;

    MergeService(String bug) {
        this.bug = bug;
    }

    void open(long number, String author) {
        pulls.put(number, new PullRequest(number, author));
    }

    void review(long number, String user, boolean approves) {
        PullRequest pull = pulls.get(number);
        if (pull.status != Status.OPEN || user.equals(pull.author)) {
            return;
        }
        Boolean previous = pull.verdicts.put(user, approves);
        if (previous != null && !(bug.equals("repeated-verdict-counts-twice") && previous == approves)) {
            tally(pull, previous, -1);
        }
        tally(pull, approves, 1);
        if (bug.equals("approval-overrides-objection") && approves) {
            pull.objections = 0;
        }
        ejectIfBlocked(pull);
    }

    void push(long number) {
        PullRequest pull = pulls.get(number);
        if (pull.status != Status.OPEN) {
            return;
        }
        pull.head++;
        pull.checkPassed = null;
        pull.verdicts.values().removeIf(approves -> approves || bug.equals("push-dismisses-objections"));
        if (!bug.equals("dismissed-approval-still-counts")) {
            pull.approvals = 0;
        }
        ejectIfBlocked(pull);
    }

    void reportCheck(long number, long revision, boolean passed) {
        PullRequest pull = pulls.get(number);
        if (pull.status != Status.OPEN || (revision != pull.head && !bug.equals("late-check-result-accepted"))) {
            return;
        }
        pull.checkPassed = passed;
        if (!bug.equals("failed-rerun-stays-queued")) {
            ejectIfBlocked(pull);
        }
    }

    void enqueue(long number, boolean urgent) {
        PullRequest pull = pulls.get(number);
        if (pull.queued || !isMergeable(pull)) {
            return;
        }
        Ticket ticket = new Ticket(number, pull.head, pull.reviewers(true));
        queue.add(urgent ? Math.min(1, queue.size()) : queue.size(), ticket);
        pull.queued = true;
        log(urgent ? Action.EXPEDITED : Action.ENQUEUED, ticket, Set.of());
        if (building == null || (bug.equals("urgent-request-takes-over-build") && urgent)) {
            building = ticket;
        }
    }

    void finishBuild(boolean passed) {
        if (building == null) {
            return;
        }
        Ticket ticket = building;
        PullRequest pull = pulls.get(ticket.number());
        queue.remove(ticket);
        if (passed || !bug.equals("failed-build-stays-marked-queued")) {
            pull.queued = false;
        }
        if (passed) {
            land(pull, ticket);
        } else {
            pull.checkPassed = false;
            log(Action.EJECTED, ticket, Set.of());
        }
        buildNext();
    }

    void close(long number) {
        PullRequest pull = pulls.get(number);
        if (pull.status == Status.OPEN) {
            pull.status = Status.CLOSED;
            ejectIfBlocked(pull);
        }
    }

    void reopen(long number) {
        PullRequest pull = pulls.get(number);
        if (pull.status != Status.CLOSED) {
            return;
        }
        pull.status = Status.OPEN;
        pull.checkPassed = null;
        if (bug.equals("reopening-resets-counts")) {
            pull.approvals = 0;
            pull.objections = 0;
        }
    }

    private void land(PullRequest pull, Ticket ticket) {
        pull.status = Status.MERGED;
        log(Action.LANDED, ticket, bug.equals("late-approver-not-logged") ? ticket.approvers() : pull.reviewers(true));
        for (PullRequest other : pulls.values()) {
            if (other.status == Status.OPEN && (!other.queued || bug.equals("merge-resets-queued-checks"))) {
                other.checkPassed = null;
            }
        }
    }

    private void ejectIfBlocked(PullRequest pull) {
        if (isMergeable(pull)) {
            return;
        }
        for (Ticket ticket : List.copyOf(queue)) {
            if (ticket.number() == pull.number) {
                queue.remove(ticket);
                pull.queued = false;
                log(Action.EJECTED, ticket, Set.of());
                if (ticket.equals(building) && (queue.isEmpty() || !bug.equals("ejected-build-goes-on"))) {
                    buildNext();
                }
            }
        }
    }

    private void buildNext() {
        building = queue.isEmpty() ? null : queue.get(0);
    }

    private static boolean isMergeable(PullRequest pull) {
        return pull.status == Status.OPEN
                && Boolean.TRUE.equals(pull.checkPassed)
                && pull.approvals > 0
                && pull.objections == 0;
    }

    private static void tally(PullRequest pull, boolean approves, int change) {
        if (approves) {
            pull.approvals += change;
        } else {
            pull.objections += change;
        }
    }

    private void log(Action action, Ticket ticket, Set<String> approvers) {
        audit.add(new AuditRecord(action, ticket.number(), ticket.revision(), approvers));
    }

    Collection<PullRequest> pulls() {
        return pulls.values();
    }

    List<AuditRecord> audit() {
        return List.copyOf(audit);
    }

    @Override
    public String toString() {
        return List.of(pulls, queue, audit) + " " + building;
    }
}
