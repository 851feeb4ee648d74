package dev.quintmbt.pipeline.check;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.pipeline.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The check result of one spec, serialized as {@code summary.json}.
 *
 * @param failure the messages of all {@code failures}; null if the spec passed
 * @param expectedViolationAt the location of the property that {@code expectedViolation} names
 * @param inferredInvariants those of the invariants that are plain {@code val}s which no setting lists
 * @param ignored the names that are deliberately not checked
 * @param orderDependentFolds the locations of the folds that were checked in one order only, and differ in another
 * @param search the statistics of the breadth-first search
 * @param symbolic the extent of the solver's check; null if the solver was not used
 * @param traces the number of replayed traces, by kind
 * @param notes informational messages, such as what was not checked
 */
public record Summary(
        int version,
        String name,
        String file,
        String main,
        boolean model,
        @Nullable String failure,
        List<FailureSummary> failures,
        Tests tests,
        List<String> invariants,
        List<String> inferredInvariants,
        List<String> ignored,
        @Nullable String expectedViolation,
        @Nullable SourceRange expectedViolationAt,
        List<TemporalResult> temporal,
        Map<String, Boolean> observations,
        String backend,
        long samples,
        SearchStatistics search,
        @Nullable SymbolicSummary symbolic,
        List<String> orderDependentFolds,
        Map<String, Integer> traces,
        List<String> notes,
        List<String> warnings) {

    static final int VERSION = 1;

    public record Tests(int passed, int failed) {}

    public record TemporalResult(String name, TemporalVerdict verdict) {}

    public enum TemporalVerdict {
        HOLDS,
        VIOLATED,
        INCONCLUSIVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param depth every behaviour of up to this many steps was checked; -1 for none */
    public record SearchStatistics(boolean complete, int states, long transitions, int depth, long deadEnds) {
        static final SearchStatistics NONE = new SearchStatistics(false, 0, 0, -1, 0);
    }

    /** Whether the saved counterexample belongs to a failure, rather than to {@code expectViolation}. */
    public boolean hasUnexpectedCounterexample() {
        return failures.stream().anyMatch(entry -> entry.trace() != null);
    }

    public String formatHeadline() {
        return name + ": " + describeOutcome();
    }

    /** Returns a one-line summary that states the extent of the check. */
    public String describeOutcome() {
        List<String> parts = new ArrayList<>();
        if (tests.passed() + tests.failed() > 0 || !model) {
            parts.add(Strings.formatCount(tests.passed(), "test") + " passed"
                    + (tests.failed() > 0 ? ", " + tests.failed() + " failed" : ""));
        }
        if (failure != null) {
            parts.add("FAILED");
        } else if (model) {
            if (expectedViolation != null) {
                parts.add(expectedViolation + " is violated as expected");
            }
            String prefix = invariants.isEmpty()
                    ? "no " + (expectedViolation == null ? "" : "other ") + "invariant to check; ran "
                    : Strings.formatCount(invariants.size(), "invariant")
                            + (invariants.size() == 1 ? " holds " : " hold ");
            parts.add(prefix
                    + (symbolic != null && symbolic.exceedsSearch(search.depth())
                            ? symbolic.describeExtent()
                            : (invariants.isEmpty() ? "" : "in ") + describeExtent()));
            int holdingCount = listTemporal(TemporalVerdict.HOLDS).size();
            if (holdingCount > 0) {
                parts.add(
                        holdingCount + (holdingCount == 1 ? " temporal property holds" : " temporal properties hold"));
            }
            if (!listTemporal(TemporalVerdict.INCONCLUSIVE).isEmpty()) {
                parts.add("inconclusive: " + Strings.formatList(listTemporal(TemporalVerdict.INCONCLUSIVE)));
            }
        }
        if (failure == null && !orderDependentFolds.isEmpty()) {
            parts.add(parts.removeLast() + ", for one order of the order-dependent fold at "
                    + Strings.formatList(orderDependentFolds));
        }
        if (!traces.isEmpty()) {
            int total = traces.values().stream().mapToInt(Integer::intValue).sum();
            parts.add(new TreeMap<>(traces)
                    .entrySet().stream()
                            .map(kind -> kind.getValue() + " " + kind.getKey())
                            .collect(joining(", ", Strings.formatCount(total, "trace") + " (", ")")));
        }
        return String.join("; ", parts);
    }

    /** Returns the names of the temporal properties with {@code verdict}. */
    public List<String> listTemporal(TemporalVerdict verdict) {
        return temporal.stream()
                .filter(result -> result.verdict() == verdict)
                .map(TemporalResult::name)
                .toList();
    }

    private String describeExtent() {
        if (samples == 0) {
            return "the scenarios only";
        }
        if (search.complete()) {
            return search.states() == 1 ? "the only state" : "all " + Strings.formatCount(search.states(), "state");
        }
        return search.depth() < 0
                ? Strings.formatCount(samples, "random sample") + " only"
                : "every behaviour up to " + Strings.formatCount(search.depth(), "step") + ", then sampled ("
                        + Strings.formatCount(search.states(), "state") + ", "
                        + Strings.formatCount(samples, "random sample")
                        + ")";
    }

    public void print(Log log) {
        log.info(formatHeadline());
        notes.forEach(note -> log.info(Strings.indent(note)));
        warnings.forEach(warning -> log.warn(name + ": " + warning));
    }
}
