package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import acme.ThrottleSpec.Answer;
import acme.ThrottleSpec.Health;
import acme.ThrottleSpec.Verdict;
import dev.quintmbt.it.bench.JqwikRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.state.ActionChain;

/** Compares the service with a Java model of {@code throttle.qnt} after every action. */
class ThrottleProperties {
    @Property
    @AddLifecycleHook(JqwikRunner.MeasurementHook.class)
    void matchesModel(@ForAll("createChains") ActionChain<Fixture> chain) {
        chain.withInvariant(fixture -> assertEquals(fixture.getExpectedView(), fixture.adapter.view()))
                .run();
    }

    @Provide
    Arbitrary<ActionChain<Fixture>> createChains() {
        var requests = Actions.listPairs(List.of("web", "batch"), List.of(1L, 2L));
        var results = Actions.listPairs(List.of(0, 1, 2), List.of(false, true));
        return ActionChain.startWith(Fixture::new)
                .withAction(Actions.createGuarded(
                        "request",
                        requests,
                        (f, _) -> f.calls.size() < Fixture.MAX_CALLS,
                        (f, a) -> f.request(a.get1(), a.get2())))
                .withAction(Actions.createGuarded(
                        "finish", results, (f, a) -> a.get1() < f.calls.size(), (f, a) -> f.finish(a.get1(), a.get2())))
                .withAction(Actions.createGuarded("forceOpen", f -> f.health == Health.Up, Fixture::forceOpen))
                .withAction(Actions.createGuarded("forceClose", f -> f.health != Health.Up, Fixture::forceClose))
                .withAction(Actions.create("tick", Fixture::tick));
    }

    /** Applies each action to the adapter and to the model. */
    static final class Fixture {
        private static final long BURST = 3;
        private static final long TICKS_PER_TOKEN = 2;
        private static final long FULL = BURST * TICKS_PER_TOKEN;
        private static final long FAILURE_LIMIT = 2;
        private static final long FIRST_COOLDOWN = 1;
        private static final long MAX_COOLDOWN = 4;
        private static final int MAX_CALLS = 3;

        final ThrottleAdapter adapter = new ThrottleAdapter(JqwikRunner.getBugName());
        private final Map<String, Long> levels = new HashMap<>(Map.of("web", FULL, "batch", FULL));
        /** For each call in flight, whether its result still counts for the breaker. */
        private final List<Boolean> calls = new ArrayList<>();

        private Answer answer = new Answer(Verdict.Admitted, BURST, 0);
        private Health health = Health.Up;
        private long failureCount;
        private long cooldown;
        /** The ticks that the breaker tells a caller to wait, or 0 if it admits calls. */
        private long blockedTicks;

        void request(String client, long cost) {
            adapter.request(client, cost);
            long level = levels.get(client);
            long remaining = level - cost * TICKS_PER_TOKEN;
            if (blockedTicks > 0) {
                answer = new Answer(Verdict.Unavailable, level / TICKS_PER_TOKEN, blockedTicks);
            } else if (remaining < 0) {
                answer = new Answer(Verdict.RateLimited, level / TICKS_PER_TOKEN, -remaining);
            } else {
                answer = new Answer(Verdict.Admitted, remaining / TICKS_PER_TOKEN, 0);
                levels.put(client, remaining);
                calls.add(true);
                blockedTicks = health == Health.Recovering ? 1 : 0;
            }
        }

        void finish(int index, boolean success) {
            adapter.finish(index, success);
            if (!calls.remove(index)) {
                return;
            }
            if (success) {
                setHealth(Health.Up);
            } else if (health == Health.Recovering) {
                openBreaker(Math.min(2 * cooldown, MAX_COOLDOWN));
            } else if (++failureCount >= FAILURE_LIMIT) {
                openBreaker(FIRST_COOLDOWN);
            }
        }

        void forceOpen() {
            adapter.forceOpen();
            openBreaker(FIRST_COOLDOWN);
        }

        void forceClose() {
            adapter.forceClose();
            setHealth(Health.Up);
        }

        void tick() {
            adapter.tick();
            levels.replaceAll((_, level) -> Math.min(level + 1, FULL));
            if (health == Health.Down && --blockedTicks == 0) {
                setHealth(Health.Recovering);
            }
        }

        private void openBreaker(long ticks) {
            setHealth(Health.Down);
            cooldown = ticks;
            blockedTicks = ticks;
        }

        private void setHealth(Health next) {
            if (next != health) {
                calls.replaceAll(_ -> false);
            }
            health = next;
            failureCount = 0;
            blockedTicks = 0;
        }

        ThrottleAdapter.View getExpectedView() {
            return new ThrottleAdapter.View(answer, health);
        }
    }
}
