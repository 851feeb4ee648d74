package dev.quintmbt.pipeline.plan;

import dev.quintmbt.quint.link.DeclaredCheck;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of the declared checks in a unit's files its specs evaluate.
 *
 * @param evaluated the evaluated checks, including those that the setting {@code ignore} lists
 * @param ignorableNames the valid values of {@code ignore} in these files; empty if {@code ignore} is empty
 * @param specEntries a {@code <spec>} element for each spec that was discovered, for a message
 * @param adapterLookups for the generated class of each spec that has runs and no step, whether the project has its
 *     adapter, which decides whether the runs are replayed
 */
public record CheckCoverage(
        List<DeclaredCheck> evaluated,
        List<Pending> pending,
        List<String> ignore,
        List<String> ignorableNames,
        List<String> specEntries,
        Map<String, Boolean> adapterLookups) {
    public static final CheckCoverage NONE =
            new CheckCoverage(List.of(), List.of(), List.of(), List.of(), List.of(), Map.of());

    /**
     * A check that the unit's specs do not evaluate.
     *
     * @param file the unit's file
     * @param runner the options that select a module that can evaluate {@code check}; null if there is none
     * @param reason why no module can evaluate {@code check}, if {@code runner} is null
     * @param specEntry a {@code <spec>} element that would evaluate {@code check}; empty if none applies
     */
    public record Pending(
            DeclaredCheck check, String file, @Nullable ModelOptions runner, String reason, String specEntry) {}
}
