package acme;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drives a job queue with the named bug, or a correct one for the empty name. */
public class JobsAdapter implements JobsSpec.Adapter {
    private final JobQueue queue;
    private JobQueue.Outcome last = JobQueue.Outcome.OK;

    public JobsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public JobsAdapter(String bug) {
        queue = new JobQueue(bug);
    }

    @Override
    public void init(JobsSpec.State initial) {}

    @Override
    public void submit(long id, JobsSpec.Priority priority) {
        last = queue.submit(id, priority == JobsSpec.Priority.High);
    }

    @Override
    public void claim(String worker) {
        last = queue.claim(worker);
    }

    @Override
    public void heartbeat(String worker, long id) {
        last = queue.heartbeat(worker, id);
    }

    @Override
    public void complete(String worker, long id) {
        last = queue.complete(worker, id);
    }

    @Override
    public void failJob(String worker, long id) {
        last = queue.fail(worker, id);
    }

    @Override
    public void requeue(long id) {
        last = queue.requeue(id);
    }

    @Override
    public void cancel(long id) {
        last = queue.cancel(id);
    }

    @Override
    public void tick() {
        last = queue.tick();
    }

    public JobsSpec.State view() {
        List<JobsSpec.Job> waiting =
                queue.waiting().stream().map(JobsAdapter::job).toList();
        Set<JobsSpec.Lease> leases = new HashSet<>();
        Set<JobsSpec.Job> dead = new HashSet<>();
        for (JobQueue.Task task : queue.tasks()) {
            if (task.phase == JobQueue.Phase.RUNNING) {
                leases.add(new JobsSpec.Lease(job(task), task.worker, task.deadline));
            } else if (task.phase == JobQueue.Phase.DEAD) {
                dead.add(job(task));
            }
        }
        return new JobsSpec.State(queue.now(), waiting, leases, dead, queue.completed(), result());
    }

    private static JobsSpec.Job job(JobQueue.Task task) {
        return new JobsSpec.Job(task.id, task.urgent ? JobsSpec.Priority.High : JobsSpec.Priority.Low, task.failures);
    }

    private JobsSpec.Result result() {
        return switch (last) {
            case OK -> JobsSpec.Result.Ok;
            case DUPLICATE -> JobsSpec.Result.Duplicate;
            case EMPTY -> JobsSpec.Result.Empty;
            case BUSY -> JobsSpec.Result.Busy;
            case NOT_FOUND -> JobsSpec.Result.NotFound;
            case NOT_OWNER -> JobsSpec.Result.NotOwner;
        };
    }

    @Override
    public void observe(JobsSpec.Check check) {
        JobsSpec.State state = view();
        check.now(state.now())
                .waiting(state.waiting())
                .leases(state.leases())
                .dead(state.dead())
                .completed(state.completed())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + queue;
    }
}
