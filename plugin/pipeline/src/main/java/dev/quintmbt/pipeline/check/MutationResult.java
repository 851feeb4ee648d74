package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.trace.StepView;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code mutate} for one spec, serialized as {@code mutation.json}.
 *
 * @param sources a hash of the spec sources, with which the report detects a stale result
 */
public record MutationResult(String sources, int caught, int equivalent, int undecided, List<Survivor> survivors) {
    public static final String FILE = "mutation.json";

    public record Survivor(String change, @Nullable SourceRange at, String detail, List<StepView> steps) {}

    public static String hashSources(Map<String, String> sources) {
        return Digest.of(new TreeMap<>(sources).toString());
    }

    /** Returns the percentage of non-equivalent mutants that were caught. */
    public int computeScore() {
        int nonEquivalentCount = caught + undecided + survivors.size();
        return nonEquivalentCount == 0 ? 0 : 100 * caught / nonEquivalentCount;
    }
}
