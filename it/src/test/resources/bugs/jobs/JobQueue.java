package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A job queue with two priority lanes, leases, retries and dead letters. */
final class JobQueue {
    private static final long LEASE_TICKS = 2;
    private static final int RETRIES = 1;
    private static final int SLOTS_PER_WORKER = 2;

    enum Outcome {
        OK,
        DUPLICATE,
        EMPTY,
        BUSY,
        NOT_FOUND,
        NOT_OWNER
    }

    enum Phase {
        WAITING,
        RUNNING,
        DEAD
    }

    static final class Task {
        final long id;
        boolean urgent;
        Phase phase = Phase.WAITING;
        int failures;
        int retriesLeft = RETRIES;
        String worker = "";
        long deadline;

        Task(long id, boolean urgent) {
            this.id = id;
            this.urgent = urgent;
        }

        @Override
        public String toString() {
            return List.of(id, urgent, phase, failures, retriesLeft, worker, deadline)
                    .toString();
        }
    }

    private final String bug;
    private final Map<Long, Task> tasks = new TreeMap<>();
    private final Deque<Long> urgentLane = new ArrayDeque<>();
    private final Deque<Long> normalLane = new ArrayDeque<>();
    /** The worker that may report on each running job. */
    private final Map<Long, String> owners = new TreeMap<>();

    private final Map<String, Integer> slotsInUse = new TreeMap<>();
    /** The jobs whose lease ends at each time. */
    private final Map<Long, Set<Long>> timeouts = new TreeMap<>();

    private long now;
    private long completed;

    JobQueue(String bug) {
        this.bug = bug;
    }

    Outcome submit(long id, boolean urgent) {
        Task existing = tasks.get(id);
        if (existing != null && !(bug.equals("running-job-submitted-again") && existing.phase == Phase.RUNNING)) {
            if (bug.equals("duplicate-changes-priority")) {
                existing.urgent = urgent;
            }
            return Outcome.DUPLICATE;
        }
        Task task = new Task(id, urgent);
        tasks.put(id, task);
        lane(task).addLast(id);
        return Outcome.OK;
    }

    Outcome claim(String worker) {
        List<Task> ready = waiting();
        if (ready.isEmpty()) {
            return Outcome.EMPTY;
        }
        if (slotsInUse.getOrDefault(worker, 0) >= SLOTS_PER_WORKER) {
            return Outcome.BUSY;
        }
        Task task = ready.get(0);
        lane(task).remove(task.id);
        task.phase = Phase.RUNNING;
        task.worker = worker;
        owners.putIfAbsent(task.id, worker);
        slotsInUse.merge(worker, 1, Integer::sum);
        startTimer(task);
        return Outcome.OK;
    }

    Outcome heartbeat(String worker, long id) {
        Outcome outcome = checkOwner(worker, id);
        if (outcome == Outcome.OK || (bug.equals("refused-heartbeat-renews") && outcome == Outcome.NOT_OWNER)) {
            Task task = tasks.get(id);
            stopTimer(task);
            startTimer(task);
        }
        return outcome;
    }

    Outcome complete(String worker, long id) {
        Outcome outcome = checkOwner(worker, id);
        if (outcome != Outcome.OK && !(bug.equals("anyone-completes") && outcome == Outcome.NOT_OWNER)) {
            return outcome;
        }
        endLease(tasks.remove(id));
        completed++;
        return Outcome.OK;
    }

    Outcome fail(String worker, long id) {
        Outcome outcome = checkOwner(worker, id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Task task = tasks.get(id);
        if (!bug.equals("timer-survives-failure")) {
            stopTimer(task);
        }
        if (!bug.equals("owner-survives-failure")) {
            owners.remove(id);
        }
        freeSlot(task);
        recordFailure(task, hasRetry(task));
        return Outcome.OK;
    }

    Outcome requeue(long id) {
        Task task = tasks.get(id);
        if (task == null || task.phase != Phase.DEAD) {
            return Outcome.NOT_FOUND;
        }
        task.phase = Phase.WAITING;
        task.failures = 0;
        if (!bug.equals("requeue-restores-no-retries")) {
            task.retriesLeft = RETRIES;
        }
        lane(task).addLast(id);
        return Outcome.OK;
    }

    Outcome cancel(long id) {
        Task task = tasks.remove(id);
        if (task == null) {
            return Outcome.NOT_FOUND;
        }
        if (task.phase == Phase.RUNNING) {
            endLease(task);
        } else if (!bug.equals("cancelled-job-keeps-its-place")) {
            lane(task).remove(id);
        }
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        Set<Long> due = timeouts.remove(now);
        for (long id : due == null ? Set.<Long>of() : due) {
            Task task = tasks.get(id);
            if (task == null || task.phase != Phase.RUNNING) {
                continue;
            }
            owners.remove(id);
            if (!bug.equals("timeout-leaks-slot")) {
                freeSlot(task);
            }
            recordFailure(task, bug.equals("timeout-always-retries") || hasRetry(task));
        }
        return Outcome.OK;
    }

    private Outcome checkOwner(String worker, long id) {
        Task task = tasks.get(id);
        if (task == null || task.phase != Phase.RUNNING) {
            return Outcome.NOT_FOUND;
        }
        return worker.equals(owners.get(id)) ? Outcome.OK : Outcome.NOT_OWNER;
    }

    private boolean hasRetry(Task task) {
        return bug.equals("one-retry-too-many") ? task.retriesLeft >= 0 : task.retriesLeft > 0;
    }

    private void recordFailure(Task task, boolean retry) {
        task.failures++;
        task.worker = "";
        task.deadline = 0;
        if (!retry) {
            task.phase = Phase.DEAD;
            return;
        }
        task.retriesLeft--;
        task.phase = Phase.WAITING;
        if (bug.equals("retry-jumps-the-queue")) {
            lane(task).addFirst(task.id);
        } else {
            lane(task).addLast(task.id);
        }
    }

    private void endLease(Task task) {
        stopTimer(task);
        owners.remove(task.id);
        freeSlot(task);
    }

    private void freeSlot(Task task) {
        slotsInUse.computeIfPresent(task.worker, (worker, used) -> used == 1 ? null : used - 1);
    }

    private void startTimer(Task task) {
        task.deadline = now + LEASE_TICKS;
        timeouts.computeIfAbsent(task.deadline, time -> new TreeSet<>()).add(task.id);
    }

    private void stopTimer(Task task) {
        Set<Long> ids = timeouts.get(task.deadline);
        if (ids != null && ids.remove(task.id) && ids.isEmpty()) {
            timeouts.remove(task.deadline);
        }
    }

    private Deque<Long> lane(Task task) {
        return task.urgent ? urgentLane : normalLane;
    }

    /** The waiting jobs, next to be claimed first. */
    List<Task> waiting() {
        List<Task> ready = new ArrayList<>();
        for (Deque<Long> lane : List.of(urgentLane, normalLane)) {
            for (long id : lane) {
                Task task = tasks.get(id);
                if (task != null && task.phase == Phase.WAITING && !ready.contains(task)) {
                    ready.add(task);
                }
            }
        }
        return ready;
    }

    Collection<Task> tasks() {
        return tasks.values();
    }

    long now() {
        return now;
    }

    long completed() {
        return completed;
    }

    @Override
    public String toString() {
        return List.of(now, completed, tasks, urgentLane, normalLane, owners, slotsInUse, timeouts)
                .toString();
    }
}
