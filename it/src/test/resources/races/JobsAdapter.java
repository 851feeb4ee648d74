package acme;

import java.util.ArrayList;
import java.util.List;
import org.jetbrains.lincheck.datastructures.LongGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The service, its adapter and its Lincheck operations. The system property {@code variant} enables a race. */
@Param(name = "job", gen = LongGen.class, conf = "1:5")
public class JobsAdapter implements JobsSpec.Adapter {
    private static final int CAPACITY = 3;
    private static final boolean DUPLICATE_JOB = "duplicateJob".equals(System.getProperty("variant"));
    private static final boolean OVERFLOW = "overflow".equals(System.getProperty("variant"));
    private static final boolean DOUBLE_TAKE = "doubleTake".equals(System.getProperty("variant"));

    private final List<Long> queue = new ArrayList<>();

    @Override
    public void init(JobsSpec.State initial) {}

    @Override
    @Operation
    public long submit(@Param(name = "job") long job) {
        if ((DUPLICATE_JOB && isQueued(job)) || (OVERFLOW && isFull())) {
            return 0;
        }
        synchronized (this) {
            if ((!DUPLICATE_JOB && isQueued(job)) || (!OVERFLOW && isFull())) {
                return 0;
            }
            queue.add(job);
            return 1;
        }
    }

    @Override
    @Operation
    public synchronized long cancel(@Param(name = "job") long job) {
        return queue.remove(Long.valueOf(job)) ? 1 : 0;
    }

    @Override
    @Operation
    public long take() {
        if (DOUBLE_TAKE) {
            return takeUnlocked();
        }
        synchronized (this) {
            return takeUnlocked();
        }
    }

    @Override
    public void observe(JobsSpec.Check check) {
        check.queue(queue);
    }

    private long takeUnlocked() {
        long job = peekJob();
        cancel(job);
        return job;
    }

    private synchronized long peekJob() {
        return queue.isEmpty() ? 0 : queue.getFirst();
    }

    private synchronized boolean isQueued(long job) {
        return queue.contains(job);
    }

    private synchronized boolean isFull() {
        return queue.size() >= CAPACITY;
    }
}
