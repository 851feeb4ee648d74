package dev.quintmbt.core.fuzz;

import dev.quintmbt.core.fuzz.GuidedSampler.SampledStep;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Selects the next step of a trace, under a random configuration that changes from time to time. Beside the swarm's
 * choices, it retries an action with other arguments until it has an effect, and repeats earlier calls.
 */
final class StepSelector {
    private static final int[] RETRY_COUNTS = {1, 2, 4, 8};
    private static final int[] REQUERY_PERCENTAGES = {0, 0, 50, 90};
    private static final int REPEAT_PERCENTAGE = 6;
    private static final int MAX_QUERY_COUNT = 3;
    private static final int REPEAT_WINDOW = 6;

    /** After this many retries in a row, a path is taken to depend on the state alone, and is seldom retried. */
    private static final int MAX_FAILED_RETRIES = 200;

    private final GuidedSampler sampler;
    private final SplitMix64Random random;
    private final Set<String> actionsWithEffect = new HashSet<>();
    private final Map<Long, int[]> failedRetriesByPath = new HashMap<>();

    /** The latest distinct calls of this trace to actions that have never had an effect. */
    private final List<SampledStep> queries = new ArrayList<>();

    private final Deque<SampledStep> pendingQueries = new ArrayDeque<>();
    private SwarmGuide guide;
    private int maxRetries;
    private int requeryPercentage;

    StepSelector(GuidedSampler sampler, SplitMix64Random random) {
        this.sampler = sampler;
        this.random = random;
        this.guide = new SwarmGuide(random);
    }

    void startTrace() {
        queries.clear();
        pendingQueries.clear();
        reconfigure();
    }

    void reconfigure() {
        guide = new SwarmGuide(random);
        maxRetries = RETRY_COUNTS[random.nextBelow(RETRY_COUNTS.length)];
        requeryPercentage = REQUERY_PERCENTAGES[random.nextBelow(REQUERY_PERCENTAGES.length)];
    }

    /** Returns the step after {@code steps}, or an initial one if there are none; null if no step is enabled. */
    @Nullable
    SampledStep selectStep(List<SampledStep> steps) {
        if (steps.isEmpty()) {
            return sampler.sampleStep(null, guide);
        }
        Value[] source = steps.getLast().transition().state();
        guide.setState(source);
        // Asking again after a change finds an answer that the code has cached.
        SampledStep repeated = pendingQueries.poll();
        if (repeated == null && random.nextBelow(100) < REPEAT_PERCENTAGE) {
            repeated = steps.get(steps.size() - 1 - random.nextBelow(Math.min(REPEAT_WINDOW, steps.size())));
        }
        SampledStep step = sampleLike(source, repeated, true);
        for (int i = 0; repeated == null && i < maxRetries && step != null && isFruitless(step); i++) {
            int[] failureCount = failedRetriesByPath.computeIfAbsent(step.pathHash(), _ -> new int[1]);
            if (failureCount[0] >= MAX_FAILED_RETRIES && random.nextBelow(16) > 0) {
                break;
            }
            step = Objects.requireNonNullElse(sampleLike(source, step, false), step);
            failureCount[0] = step.hasEffect() ? 0 : failureCount[0] + 1;
        }
        if (step != null) {
            recordStep(step);
        }
        return step;
    }

    private @Nullable SampledStep sampleLike(Value[] source, @Nullable SampledStep template, boolean repeatsValues) {
        guide.setTemplate(template == null ? List.of() : template.transition().choices(), repeatsValues);
        return sampler.sampleStep(source, guide);
    }

    private boolean isFruitless(SampledStep step) {
        Call call = step.transition().calls().getFirst();
        return !step.hasEffect() && !call.arguments().isEmpty() && actionsWithEffect.contains(call.action());
    }

    private void recordStep(SampledStep step) {
        Call call = step.transition().calls().getFirst();
        if (step.hasEffect()) {
            actionsWithEffect.add(call.action());
            if (random.nextBelow(100) < requeryPercentage) {
                pendingQueries.addAll(queries);
            }
        } else if (!actionsWithEffect.contains(call.action())
                && queries.stream()
                        .noneMatch(query -> query.transition()
                                .choices()
                                .equals(step.transition().choices()))) {
            queries.add(step);
            if (queries.size() > MAX_QUERY_COUNT) {
                queries.removeFirst();
            }
        }
    }
}
