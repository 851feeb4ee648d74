package acme;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A help desk with a backlog, agents of limited capacity and service-level deadlines. */
final class TicketDesk {
    private static final long NORMAL_TICKS = 3;
    private static final long URGENT_TICKS = 2;
    private static final long NEVER = -1;

    enum Outcome {
        OK,
        DUPLICATE,
        NOT_FOUND,
        WRONG_STATUS,
        UNASSIGNED,
        AGENT_FULL,
        SAME_TICKET
    }

    enum Stage {
        OPEN,
        WAITING,
        RESOLVED,
        MERGED
    }

    static final class Case {
        final long id;
        Stage stage = Stage.OPEN;
        boolean urgent;
        String agent;
        int messages = 1;
        long deadline;
        long pausedAt = NEVER;
        boolean breachReported;

        Case(long id) {
            this.id = id;
        }

        boolean isActive() {
            return stage == Stage.OPEN || stage == Stage.WAITING;
        }

        @Override
        public String toString() {
            return List.of(id, stage, urgent, String.valueOf(agent), messages, deadline, pausedAt, breachReported)
                    .toString();
        }
    }

    private final String bug;
    private final Map<String, Integer> freeSlots;
    private final Map<Long, Case> cases = new TreeMap<>();
    private final Deque<Long> backlog = new ArrayDeque<>();
    /** The ticket that each merged ticket went into. */
    private final Map<Long, Long> redirects = new TreeMap<>();
    /** The tickets whose clock runs, so that a tick need not visit the rest. */
    private final Set<Long> running = new TreeSet<>();

    private long now;
    private long breaches;

    TicketDesk(Map<String, Integer> capacities, String bug) {
        this.freeSlots = new TreeMap<>(capacities);
        this.bug = bug;
    }

    Outcome submit(long id) {
        if (cases.containsKey(id)) {
            return Outcome.DUPLICATE;
        }
        Case ticket = new Case(id);
        cases.put(id, ticket);
        backlog.addLast(id);
        startClock(ticket);
        return Outcome.OK;
    }

    Outcome assign(long id, String agent) {
        Outcome outcome = checkActive(id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Case ticket = cases.get(id);
        if (agent.equals(ticket.agent) && !bug.equals("repeated-assignment-refused")) {
            return Outcome.OK;
        }
        if (freeSlots.get(agent) <= 0) {
            return Outcome.AGENT_FULL;
        }
        if (!bug.equals("reassignment-leaks-slot")) {
            releaseSlot(ticket);
        }
        ticket.agent = agent;
        takeSlot(ticket);
        backlog.remove(id);
        return Outcome.OK;
    }

    Outcome escalate(long id) {
        Outcome outcome = checkActive(id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Case ticket = cases.get(id);
        ticket.urgent = true;
        long due = (bug.equals("escalation-ignores-pause") ? now : clockTime(ticket)) + URGENT_TICKS;
        ticket.deadline = bug.equals("escalation-extends-deadline") ? due : Math.min(ticket.deadline, due);
        if (backlog.remove(id) || bug.equals("escalation-queues-assigned-ticket")) {
            backlog.addFirst(id);
        }
        return Outcome.OK;
    }

    Outcome askCustomer(long id) {
        Case ticket = cases.get(id);
        if (ticket == null) {
            return Outcome.NOT_FOUND;
        }
        if (ticket.stage != Stage.OPEN) {
            return Outcome.WRONG_STATUS;
        }
        if (ticket.agent == null) {
            return Outcome.UNASSIGNED;
        }
        ticket.stage = Stage.WAITING;
        running.remove(id);
        if (ticket.pausedAt == NEVER) {
            ticket.pausedAt = now;
        }
        return Outcome.OK;
    }

    Outcome customerReply(long id) {
        long current = follow(id);
        Outcome outcome = checkActive(current);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Case ticket = cases.get(current);
        ticket.messages++;
        if (ticket.stage == Stage.WAITING) {
            ticket.stage = Stage.OPEN;
            ticket.deadline += now - ticket.pausedAt;
            if (!bug.equals("second-pause-dated-from-first")) {
                ticket.pausedAt = NEVER;
            }
            running.add(current);
        }
        return Outcome.OK;
    }

    Outcome resolve(long id) {
        Outcome outcome = checkActive(id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        finish(cases.get(id), Stage.RESOLVED);
        if (!bug.equals("resolved-ticket-stays-in-backlog")) {
            backlog.remove(id);
        }
        return Outcome.OK;
    }

    Outcome reopen(long id) {
        Case ticket = cases.get(id);
        if (ticket == null) {
            return Outcome.NOT_FOUND;
        }
        if (ticket.stage != Stage.RESOLVED) {
            return Outcome.WRONG_STATUS;
        }
        ticket.stage = Stage.OPEN;
        if (!bug.equals("second-breach-not-counted")) {
            ticket.breachReported = false;
        }
        startClock(ticket);
        if (ticket.agent != null && (freeSlots.get(ticket.agent) > 0 || bug.equals("reopening-ignores-capacity"))) {
            takeSlot(ticket);
        } else {
            ticket.agent = null;
            backlog.addLast(id);
        }
        return Outcome.OK;
    }

    Outcome merge(long sourceId, long targetId) {
        for (long id : List.of(sourceId, targetId)) {
            Outcome outcome = checkActive(id);
            if (outcome != Outcome.OK) {
                return outcome;
            }
        }
        if (sourceId == targetId && !bug.equals("ticket-merges-into-itself")) {
            return Outcome.SAME_TICKET;
        }
        Case source = cases.get(sourceId);
        Case target = cases.get(targetId);
        target.messages += source.messages;
        if (!bug.equals("merge-drops-urgency")) {
            target.urgent |= source.urgent;
        }
        // Either clock may be paused, so the deadlines cannot be compared directly.
        target.deadline = Math.min(target.deadline, clockTime(target) + timeLeft(source));
        target.breachReported |= source.breachReported;
        finish(source, Stage.MERGED);
        source.agent = null;
        source.messages = 0;
        backlog.remove(sourceId);
        redirects.put(sourceId, targetId);
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        for (long id : running) {
            Case ticket = cases.get(id);
            if (ticket.deadline <= now && !ticket.breachReported) {
                ticket.breachReported = true;
                breaches++;
            }
        }
        return Outcome.OK;
    }

    private Outcome checkActive(long id) {
        Case ticket = cases.get(id);
        if (ticket == null) {
            return Outcome.NOT_FOUND;
        }
        return ticket.isActive() ? Outcome.OK : Outcome.WRONG_STATUS;
    }

    private long follow(long id) {
        int hops = bug.equals("reply-follows-one-merge") ? 1 : redirects.size();
        long current = id;
        for (int hop = 0; hop < hops && redirects.containsKey(current); hop++) {
            current = redirects.get(current);
        }
        return current;
    }

    private void startClock(Case ticket) {
        ticket.deadline = now + (ticket.urgent ? URGENT_TICKS : NORMAL_TICKS);
        running.add(ticket.id);
    }

    private void finish(Case ticket, Stage stage) {
        ticket.stage = stage;
        ticket.deadline = 0;
        ticket.pausedAt = NEVER;
        running.remove(ticket.id);
        releaseSlot(ticket);
    }

    private void takeSlot(Case ticket) {
        freeSlots.merge(ticket.agent, -1, Integer::sum);
    }

    private void releaseSlot(Case ticket) {
        if (ticket.agent != null) {
            freeSlots.merge(ticket.agent, 1, Integer::sum);
        }
    }

    /** For a waiting ticket, time stands at the start of its pause. */
    private long clockTime(Case ticket) {
        return ticket.stage == Stage.WAITING ? ticket.pausedAt : now;
    }

    long timeLeft(Case ticket) {
        return Math.max(0, ticket.deadline - clockTime(ticket));
    }

    long mergedInto(Case ticket) {
        return redirects.getOrDefault(ticket.id, 0L);
    }

    Collection<Case> cases() {
        return cases.values();
    }

    List<Long> backlog() {
        return List.copyOf(backlog);
    }

    long breaches() {
        return breaches;
    }

    @Override
    public String toString() {
        return List.of(now, breaches, cases, backlog, freeSlots, redirects, running)
                .toString();
    }
}
