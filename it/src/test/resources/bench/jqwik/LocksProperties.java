package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import acme.LocksSpec.Event;
import acme.LocksSpec.Kind;
import acme.LocksSpec.Mode;
import dev.quintmbt.it.bench.JqwikRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

/** Compares the service with a Java model of {@code locks.qnt} after every action. */
class LocksProperties {
    @Property
    @AddLifecycleHook(JqwikRunner.MeasurementHook.class)
    void matchesModel(@ForAll("createChains") ActionChain<Fixture> chain) {
        chain.withInvariant(fixture -> assertEquals(fixture.getExpectedView(), fixture.adapter.view()))
                .run();
    }

    @Provide
    Arbitrary<ActionChain<Fixture>> createChains() {
        Arbitrary<String> clients = Arbitraries.of("a", "b", "c");
        Arbitrary<String> resources = Arbitraries.of("db", "log");
        var requests = Combinators.combine(clients, resources, Arbitraries.of(Mode.Read, Mode.Write))
                .as(Tuple::of);
        var targets = Combinators.combine(clients, resources).as(Tuple::of);
        return ActionChain.startWith(Fixture::new)
                .withAction(Actions.create("acquire", requests, (f, a) -> f.acquire(a.get1(), a.get2(), a.get3())))
                .withAction(Actions.create("upgrade", targets, (f, a) -> f.upgrade(a.get1(), a.get2())))
                .withAction(Actions.create("downgrade", targets, (f, a) -> f.downgrade(a.get1(), a.get2())))
                .withAction(Actions.create("release", targets, (f, a) -> f.release(a.get1(), a.get2())))
                .withAction(Actions.create("withdraw", targets, (f, a) -> f.withdraw(a.get1(), a.get2())))
                .withAction(Actions.create("disconnect", clients, Fixture::disconnect))
                .withAction(Actions.createGuarded(
                        "store",
                        Actions.listPairs(List.of("db", "log"), List.of(1L, 2L)),
                        (f, a) -> f.isIssued(a.get1(), a.get2()),
                        (f, a) -> f.store(a.get1(), a.get2())));
    }

    private record Claim(String client, Mode mode) {}

    private static final class Lock {
        final Map<String, Mode> holders = new HashMap<>();
        /** A pending upgrade is the first element, and its client is also a holder. */
        final List<Claim> queue = new ArrayList<>();

        long issued;
        long fence;

        boolean isWaiting(String client) {
            return queue.stream().anyMatch(claim -> claim.client().equals(client));
        }

        boolean hasPendingUpgrade() {
            return !queue.isEmpty() && holders.containsKey(queue.getFirst().client());
        }

        boolean admits(Claim claim) {
            return holders.entrySet().stream()
                    .allMatch(holder -> holder.getKey().equals(claim.client())
                            || (holder.getValue() == Mode.Read && claim.mode() == Mode.Read));
        }

        void removeClient(String client) {
            holders.remove(client);
            removeWaiter(client);
        }

        void removeWaiter(String client) {
            queue.removeIf(claim -> claim.client().equals(client));
        }
    }

    /** Applies each action to the adapter and to the model. */
    static final class Fixture {
        final LocksAdapter adapter = new LocksAdapter(JqwikRunner.getBugName());
        private final Map<String, Lock> locks = new TreeMap<>(Map.of("db", new Lock(), "log", new Lock()));
        private final List<Event> events = new ArrayList<>();

        void acquire(String client, String resource, Mode mode) {
            adapter.acquire(client, resource, mode);
            Lock lock = locks.get(resource);
            if (lock.holders.containsKey(client) || lock.isWaiting(client)) {
                publishEvent(Kind.Denied, resource, client, 0);
            } else {
                requestLock(resource, new Claim(client, mode), lock.queue.size());
            }
        }

        void upgrade(String client, String resource) {
            adapter.upgrade(client, resource);
            Lock lock = locks.get(resource);
            if (lock.holders.get(client) != Mode.Read || lock.hasPendingUpgrade()) {
                publishEvent(Kind.Denied, resource, client, 0);
            } else {
                requestLock(resource, new Claim(client, Mode.Write), 0);
            }
        }

        void downgrade(String client, String resource) {
            adapter.downgrade(client, resource);
            boolean isWriter = locks.get(resource).holders.replace(client, Mode.Write, Mode.Read);
            publishEvent(isWriter ? Kind.Granted : Kind.Denied, resource, client, 0);
            grantWaiters(resource);
        }

        void release(String client, String resource) {
            adapter.release(client, resource);
            Lock lock = locks.get(resource);
            boolean isHolder = lock.holders.containsKey(client);
            publishEvent(isHolder ? Kind.Released : Kind.Denied, resource, client, 0);
            if (isHolder) {
                lock.removeClient(client);
                grantWaiters(resource);
            }
        }

        void withdraw(String client, String resource) {
            adapter.withdraw(client, resource);
            Lock lock = locks.get(resource);
            publishEvent(lock.isWaiting(client) ? Kind.Withdrawn : Kind.Denied, resource, client, 0);
            lock.removeWaiter(client);
            grantWaiters(resource);
        }

        void disconnect(String client) {
            adapter.disconnect(client);
            events.clear();
            locks.forEach((resource, lock) -> {
                lock.removeClient(client);
                grantWaiters(resource);
            });
        }

        boolean isIssued(String resource, long token) {
            return token <= locks.get(resource).issued;
        }

        void store(String resource, long token) {
            adapter.store(resource, token);
            Lock lock = locks.get(resource);
            publishEvent(token >= lock.fence ? Kind.Stored : Kind.Fenced, resource, "", token);
            lock.fence = Math.max(lock.fence, token);
        }

        private void requestLock(String resource, Claim claim, int queueIndex) {
            Lock lock = locks.get(resource);
            if (queueIndex == 0 && lock.admits(claim)) {
                events.clear();
                lock.queue.addFirst(claim);
                grantWaiters(resource);
            } else if (locks.values().stream().anyMatch(other -> other.isWaiting(claim.client()))) {
                publishEvent(Kind.Denied, resource, claim.client(), 0);
            } else {
                lock.queue.add(queueIndex, claim);
                publishEvent(Kind.Queued, resource, claim.client(), 0);
            }
        }

        private void grantWaiters(String resource) {
            Lock lock = locks.get(resource);
            while (!lock.queue.isEmpty() && lock.admits(lock.queue.getFirst())) {
                Claim claim = lock.queue.removeFirst();
                lock.holders.put(claim.client(), claim.mode());
                events.add(new Event(
                        Kind.Granted, resource, claim.client(), claim.mode() == Mode.Write ? ++lock.issued : 0));
            }
        }

        /** Replaces the events of the previous action. */
        private void publishEvent(Kind kind, String resource, String client, long token) {
            events.clear();
            events.add(new Event(kind, resource, client, token));
        }

        List<Event> getExpectedView() {
            return List.copyOf(events);
        }
    }
}
