package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import acme.JobsSpec.Job;
import acme.JobsSpec.Lease;
import acme.JobsSpec.Priority;
import acme.JobsSpec.Result;
import dev.quintmbt.it.bench.JqwikRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.state.ActionChain;

/** Compares the service with a Java model of {@code jobs.qnt} after every action. */
class JobsProperties {
    @Property
    @AddLifecycleHook(JqwikRunner.MeasurementHook.class)
    void matchesModel(@ForAll("createChains") ActionChain<Fixture> chain) {
        chain.withInvariant(fixture -> assertEquals(fixture.getExpectedView(), fixture.adapter.view()))
                .run();
    }

    @Provide
    Arbitrary<ActionChain<Fixture>> createChains() {
        Arbitrary<Long> ids = Arbitraries.of(1L, 2L, 3L);
        Arbitrary<String> workers = Arbitraries.of("w1", "w2");
        var submissions = Combinators.combine(ids, Arbitraries.of(Priority.Low, Priority.High))
                .as(Tuple::of);
        var reports = Combinators.combine(workers, ids).as(Tuple::of);
        return ActionChain.startWith(Fixture::new)
                .withAction(Actions.create("submit", submissions, (f, a) -> f.submit(a.get1(), a.get2())))
                .withAction(Actions.create("claim", workers, Fixture::claim))
                .withAction(Actions.create("heartbeat", reports, (f, a) -> f.heartbeat(a.get1(), a.get2())))
                .withAction(Actions.create("complete", reports, (f, a) -> f.complete(a.get1(), a.get2())))
                .withAction(Actions.create("failJob", reports, (f, a) -> f.failJob(a.get1(), a.get2())))
                .withAction(Actions.create("requeue", ids, Fixture::requeue))
                .withAction(Actions.create("cancel", ids, Fixture::cancel))
                .withAction(Actions.create("tick", Fixture::tick));
    }

    /** Applies each action to the adapter and to the model. */
    static final class Fixture {
        private static final long LEASE_TICKS = 2;
        private static final long MAX_ATTEMPTS = 2;
        private static final long MAX_LEASES = 2;

        final JobsAdapter adapter = new JobsAdapter(JqwikRunner.getBugName());
        private final List<Job> waiting = new ArrayList<>();
        private final Map<Long, Lease> leases = new TreeMap<>();
        private final Map<Long, Job> dead = new TreeMap<>();
        private long now;
        private long completed;
        private Result result = Result.Ok;

        void submit(long id, Priority priority) {
            adapter.submit(id, priority);
            result = isKnown(id) ? Result.Duplicate : Result.Ok;
            if (result == Result.Ok) {
                enqueueJob(new Job(id, priority, 0));
            }
        }

        void claim(String worker) {
            adapter.claim(worker);
            if (waiting.isEmpty()) {
                result = Result.Empty;
            } else if (leases.values().stream()
                            .filter(lease -> lease.worker().equals(worker))
                            .count()
                    >= MAX_LEASES) {
                result = Result.Busy;
            } else {
                Job job = waiting.removeFirst();
                leases.put(job.id(), new Lease(job, worker, now + LEASE_TICKS));
                result = Result.Ok;
            }
        }

        void heartbeat(String worker, long id) {
            adapter.heartbeat(worker, id);
            result = checkOwner(worker, id);
            if (result == Result.Ok) {
                leases.put(id, new Lease(leases.get(id).job(), worker, now + LEASE_TICKS));
            }
        }

        void complete(String worker, long id) {
            adapter.complete(worker, id);
            result = checkOwner(worker, id);
            if (result == Result.Ok) {
                leases.remove(id);
                completed++;
            }
        }

        void failJob(String worker, long id) {
            adapter.failJob(worker, id);
            result = checkOwner(worker, id);
            if (result == Result.Ok) {
                abandonLease(id);
            }
        }

        void requeue(long id) {
            adapter.requeue(id);
            Job job = dead.remove(id);
            result = job == null ? Result.NotFound : Result.Ok;
            if (job != null) {
                enqueueJob(new Job(id, job.priority(), 0));
            }
        }

        void cancel(long id) {
            adapter.cancel(id);
            result = isKnown(id) ? Result.Ok : Result.NotFound;
            waiting.removeIf(job -> job.id() == id);
            leases.remove(id);
            dead.remove(id);
        }

        void tick() {
            adapter.tick();
            now++;
            result = Result.Ok;
            for (Lease lease : List.copyOf(leases.values())) {
                if (lease.expiresAt() <= now) {
                    abandonLease(lease.job().id());
                }
            }
        }

        private boolean isKnown(long id) {
            return leases.containsKey(id)
                    || dead.containsKey(id)
                    || waiting.stream().anyMatch(job -> job.id() == id);
        }

        private Result checkOwner(String worker, long id) {
            if (!leases.containsKey(id)) {
                return Result.NotFound;
            }
            return leases.get(id).worker().equals(worker) ? Result.Ok : Result.NotOwner;
        }

        private void enqueueJob(Job job) {
            waiting.add(job);
            waiting.sort(Comparator.comparing(other -> other.priority() == Priority.Low));
        }

        private void abandonLease(long id) {
            Job job = leases.remove(id).job();
            Job failed = new Job(id, job.priority(), job.failures() + 1);
            if (failed.failures() >= MAX_ATTEMPTS) {
                dead.put(id, failed);
            } else {
                enqueueJob(failed);
            }
        }

        JobsSpec.State getExpectedView() {
            return new JobsSpec.State(
                    now,
                    List.copyOf(waiting),
                    Set.copyOf(leases.values()),
                    Set.copyOf(dead.values()),
                    completed,
                    result);
        }
    }
}
