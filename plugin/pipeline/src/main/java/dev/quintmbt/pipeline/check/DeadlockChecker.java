package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.simulation.Simulator;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code failOnDeadlock}, on the search and, beyond its reach, on random samples. */
final class DeadlockChecker {
    private static final long MAX_COST_PER_STATE = 10_000_000;

    private final Settings settings;
    private final TransitionReplayer replayer;
    private final CheckResult checkResult;

    DeadlockChecker(SpecContext spec, CheckResult checkResult) {
        this.settings = spec.settings();
        this.replayer = spec.getReplayer();
        this.checkResult = checkResult;
    }

    void check(@Nullable SearchResult search) {
        if (search != null && search.deadlockCount() > 0) {
            reportDeadlock(replayer.replayPath(search.deadlockPath()), "The search found it.");
        } else if (search == null || !search.complete()) {
            findSampledDeadlock().ifPresent(path -> reportDeadlock(path, "A random sample found it."));
        }
    }

    private Optional<List<Transition>> findSampledDeadlock() {
        Simulator simulator = new Simulator(replayer.getRelation());
        for (long seed : settings.seeds()) {
            for (int index = 0; index < settings.maxSamples(); index++) {
                List<Transition> path = replayer.replayPath(simulator
                        .simulateTrace(
                                SplitMix64Random.deriveSeed(seed, index), settings.maxSteps(), true, new BitSet())
                        .path());
                // A sample also ends after an unlucky choice, so only an enumeration proves a deadlock.
                if (!path.isEmpty() && isDeadlock(path.getLast().state())) {
                    return Optional.of(path);
                }
            }
        }
        return Optional.empty();
    }

    private boolean isDeadlock(Value[] state) {
        DomainSampler domainSampler = new DomainSampler(DomainSampler.DEFAULT_LIMIT);
        return new SuccessorGenerator(replayer)
                        .listSuccessors(state, domainSampler, MAX_COST_PER_STATE, 0)
                        .isPresent()
                && domainSampler.getSampledSites().isEmpty();
    }

    private void reportDeadlock(List<Transition> path, String origin) {
        List<Step> steps = replayer.getConverter().toSteps(path);
        checkResult.addFailure(
                new SpecFailure.Deadlock(steps, origin),
                Trace.of(steps).withMeta("status", "violation").withMeta(Trace.DESCRIPTION, "A path to a deadlock."));
    }
}
