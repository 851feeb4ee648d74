package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/** Runs a model's random samples, and records the first {@code nTraces} distinct ones of each seed as traces. */
final class RandomTraceSampler {
    private static final int MIN_BATCH_SIZE = 10;
    private static final int MAX_RECORDED_BATCH_SIZE = 100;
    private static final int MAX_BATCH_SIZE = 1 << 16;

    private final SpecContext spec;
    private final Backend backend;

    private final CheckResult checkResult;
    private int maxStateCount;

    RandomTraceSampler(SpecContext spec, Backend backend, CheckResult checkResult) {
        this.spec = spec;
        this.backend = backend;

        this.checkResult = checkResult;
    }

    /** Returns the first failing sample, if there is one. */
    Optional<Backend.Sample> run(Progress progress) {
        for (long seed : spec.settings().seeds()) {
            Optional<Backend.Sample> failingSample = run(seed, progress);
            if (failingSample.isPresent()) {
                return failingSample;
            }
        }
        return Optional.empty();
    }

    /** Returns the number of states in the longest sample. */
    int getMaxStateCount() {
        return maxStateCount;
    }

    private Optional<Backend.Sample> run(long seed, Progress progress) {
        Settings settings = spec.settings();
        int requestedCount = settings.isReplayEnabled() ? settings.nTraces() : 0;
        Set<Long> traceFingerprints = new HashSet<>();
        for (int sampleCount = 0; sampleCount < settings.maxSamples(); ) {
            int completedCount = sampleCount;
            progress.enterPhase(
                    Progress.Phase.SAMPLING,
                    () -> "sampling with seed " + Long.toUnsignedString(seed) + ", " + completedCount + " of "
                            + settings.maxSamples() + " done");
            int missingCount = requestedCount - traceFingerprints.size();
            Backend.Batch batch = createBatch(seed, sampleCount, missingCount > 0);
            int nextSampleCount = sampleCount + batch.seeds().size();

            for (Backend.Sample sample : backend.runSamples(batch, checkResult.observed)) {
                checkResult.sampleCount++;
                maxStateCount = Math.max(maxStateCount, sample.stateCount());
                if (sample.failure() != null) {
                    return Optional.of(sample);
                }
                if (sample.transitions() != null
                        && sample.stateCount() > 0
                        && traceFingerprints.size() < requestedCount) {
                    addTraceIfDistinct(seed, sample.seed(), sample.transitions(), traceFingerprints);
                }
            }
            sampleCount = nextSampleCount;
        }
        return Optional.empty();
    }

    private Backend.Batch createBatch(long seed, int sampleCount, boolean recordsTransitions) {
        Settings settings = spec.settings();
        int size = !recordsTransitions
                ? Math.min(MAX_BATCH_SIZE, Math.max(MAX_RECORDED_BATCH_SIZE, sampleCount))
                : Math.min(
                        MAX_RECORDED_BATCH_SIZE,
                        sampleCount < settings.nTraces()
                                ? settings.nTraces() - sampleCount
                                : Math.max(MIN_BATCH_SIZE, sampleCount / 2));
        List<Long> seeds = LongStream.range(sampleCount, Math.min(settings.maxSamples(), (long) sampleCount + size))
                .mapToObj(index -> SplitMix64Random.deriveSeed(seed, index))
                .toList();
        return new Backend.Batch(seeds, settings.maxSteps(), recordsTransitions, sampleCount == 0);
    }

    private void addTraceIfDistinct(
            long seed, long sampleSeed, List<Transition> transitions, Set<Long> traceFingerprints) {
        if (traceFingerprints.add(
                Trace.of(spec.getReplayer().getConverter().toSteps(transitions)).computeFingerprint())) {
            checkResult.temporal.inspectTrace(transitions, "A random sample found it.", true);
            String seedText = Long.toUnsignedString(seed);
            Map<String, String> meta = new HashMap<>(Map.of(
                    Trace.DESCRIPTION, "Random trace " + traceFingerprints.size() + " of seed " + seedText + "."));
            QuintCommands.formatRunCommand(spec, sampleSeed).ifPresent(command -> meta.put(Trace.REPRODUCE, command));
            checkResult.suite.addWithRefusals(
                    TraceKind.RANDOM,
                    String.format(Locale.ROOT, "seed%s-trace%02d", seedText, traceFingerprints.size()),
                    transitions,
                    meta);
        }
    }
}
