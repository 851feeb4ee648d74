package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.fuzz.GuidedSampler.SampledStep;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates seeded concurrent scenarios around a pair of calls that conflict in the state after the prefix. Of all
 * kinds of conflict that it has seen, it takes the one that it has used least, so that a conflict in a rare state is
 * raced as often as any other. Not thread-safe.
 */
public final class ScenarioGenerator {
    private static final int MAX_ATTEMPTS = 100;
    private static final int SAMPLED_CALL_COUNT = 8;
    private static final int MAX_PREFIX_LENGTH = 12;
    private static final int MAX_CALLS_PER_THREAD = 3;

    /** Bounds the number of interleavings that are checked. */
    private static final int MAX_EXTRA_CALLS = 4;

    private final GuidedSampler sampler;
    private final ScenarioAnalyzer analyzer;
    private final StateBounds bounds;
    private final SplitMix64Random random;
    private final int threadCount;
    private final Map<Long, Integer> useCounts = new HashMap<>();

    private final Map<Long, Pair> latestPairsByKind = new LinkedHashMap<>();

    /** A state, and the calls that lead to it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Prefix(Value[] initialState, List<Call> calls, Value[] state, SwarmGuide guide) {}

    /** @param weight lower for a kind that should be raced more often */
    private record Pair(Prefix prefix, SampledStep first, SampledStep second, long kind, int weight) {
        Scenario toScenario() {
            return new Scenario(
                    prefix.initialState(), prefix.calls(), List.of(List.of(toInput(first)), List.of(toInput(second))));
        }
    }

    public ScenarioGenerator(
            TransitionReplayer replayer,
            ScenarioAnalyzer analyzer,
            long seed,
            int threadCount,
            boolean usesBigIntegers) {
        this.sampler = new GuidedSampler(replayer);
        this.analyzer = analyzer;
        this.bounds = new StateBounds(usesBigIntegers);
        this.random = new SplitMix64Random(seed);
        this.threadCount = threadCount;
    }

    /** Returns empty if many attempts found no two calls that are allowed in both orders. */
    public Optional<Scenario> generateScenario() {
        analyzer.trimTable();
        return Stream.generate(this::tryScenario)
                .limit(MAX_ATTEMPTS)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private Optional<Scenario> tryScenario() {
        for (Pair pair : samplePrefix().map(this::listPairs).orElse(List.of())) {
            if (analyzer.isValid(pair.toScenario())) {
                latestPairsByKind.put(pair.kind(), pair);
            }
        }
        return latestPairsByKind.values().stream()
                .min(Comparator.comparingInt(pair -> pair.weight() * (useCounts.getOrDefault(pair.kind(), 0) + 1)))
                .map(pair -> {
                    // The first scenario of each kind is the smallest.
                    boolean isRepeated = useCounts.merge(pair.kind(), 1, Integer::sum) > 1;
                    return addCalls(pair, isRepeated ? random.nextBelow(MAX_EXTRA_CALLS + 1) : 0);
                });
    }

    private Optional<Prefix> samplePrefix() {
        SwarmGuide guide = new SwarmGuide(random);
        SampledStep initial = sampler.sampleStep(null, guide);
        if (initial == null) {
            return Optional.empty();
        }
        Value[] initialState = initial.transition().state();
        Value[] state = initialState;
        List<Call> prefix = new ArrayList<>();
        int length = random.nextBelow(1 + (MAX_PREFIX_LENGTH >> random.nextBelow(3)));
        for (int i = 0; i < 4 * length && prefix.size() < length; i++) {
            SampledStep step = sampleCall(state, guide);
            if (step != null && step.hasEffect()) {
                prefix.add(toInput(step));
                state = step.transition().state();
            }
        }
        return Optional.of(new Prefix(initialState, prefix, state, guide));
    }

    private List<Pair> listPairs(Prefix prefix) {
        SwarmGuide guide = prefix.guide().withAllBranches();
        Map<Call, SampledStep> stepsByCall = new LinkedHashMap<>();
        for (int i = 0; i < SAMPLED_CALL_COUNT; i++) {
            Optional.ofNullable(sampleCall(prefix.state(), guide))
                    .ifPresent(step -> stepsByCall.putIfAbsent(toInput(step), step));
        }
        List<SampledStep> steps = List.copyOf(stepsByCall.values());
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            for (int j = i; j < steps.size(); j++) {
                pairs.add(createPair(prefix, steps.get(i), steps.get(j)));
            }
        }

        return pairs;
    }

    private Pair createPair(Prefix prefix, SampledStep first, SampledStep second) {
        ScenarioAnalyzer.Conflict conflict = analyzer.findConflict(prefix.state(), toInput(first), toInput(second));
        boolean sharesArgument = !Collections.disjoint(
                toInput(first).arguments().values(), toInput(second).arguments().values());
        long kind = Fingerprints.mix(first.pathHash())
                + Fingerprints.mix(second.pathHash())
                + 2L * conflict.name().hashCode()
                + (sharesArgument ? 1 : 0);
        // Calls that commute can still race: a read may see a write half done.
        int weight = switch (conflict) {
            case RESULTS_DIFFER -> 2;
            case STATES_DIFFER, BOTH_WRITE -> 3;
            case NONE -> first.hasEffect() || second.hasEffect() ? 9 : 40;
        };
        return new Pair(prefix, first, second, kind, weight);
    }

    /** Adds a call for each further thread and then {@code extraCount} more, preferring those that conflict. */
    private Scenario addCalls(Pair pair, int extraCount) {
        Scenario scenario = pair.toScenario();
        for (int i = 0; i < threadCount - 2 + extraCount; i++) {
            List<List<Call>> threads = new ArrayList<>(scenario.threads());
            int thread = threads.size() < threadCount ? threads.size() : random.nextBelow(threadCount);
            // Two calls of one thread that both depend on another thread's call can see that call half done.
            boolean racesFirst = thread == 1 || (thread > 1 && random.nextBelow(2) == 0);
            Call call = sampleConflictingCall(pair.prefix(), racesFirst ? pair.first() : pair.second());
            if (thread == threads.size()) {
                threads.add(List.of());
            }
            if (call != null && threads.get(thread).size() < MAX_CALLS_PER_THREAD) {
                threads.set(
                        thread,
                        Stream.concat(threads.get(thread).stream(), Stream.of(call))
                                .toList());
                Scenario extended = new Scenario(scenario.initialState(), scenario.prefix(), threads);
                scenario = analyzer.isValid(extended) ? extended : scenario;
            }
        }
        return scenario;
    }

    private @Nullable Call sampleConflictingCall(Prefix prefix, SampledStep other) {
        Call call = null;
        for (int i = 0; i < 3; i++) {
            SampledStep step = sampleCall(other.transition().state(), prefix.guide());
            call = step == null ? call : toInput(step);
            if (call != null
                    && analyzer.findConflict(prefix.state(), call, toInput(other))
                            .dependsOnOrder()) {
                break;
            }
        }
        return call;
    }

    /** Returns null unless the sampled step is a single call whose values fit the adapter's types. */
    private @Nullable SampledStep sampleCall(Value[] state, SwarmGuide guide) {
        guide.setState(state);
        SampledStep step = sampler.sampleStep(state, guide);
        return step != null
                        && step.transition().calls().size() == 1
                        && step.transition().calls().getFirst().callsMethod()
                        && bounds.admitsArguments(step.transition())
                        && bounds.admitsState(step.transition().state(), bounds.measureState(state))
                ? step
                : null;
    }

    private static Call toInput(SampledStep step) {
        return step.transition().calls().getFirst().withResult(null);
    }
}
