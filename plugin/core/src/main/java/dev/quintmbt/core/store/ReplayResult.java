package dev.quintmbt.core.store;

import dev.quintmbt.core.Strings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of one generated test.
 *
 * @param trace a checksum of the stored trace that it replayed
 * @param inputs the digest of the {@link BuildInputs} that it ran on
 * @param failedStep -1 unless the adapter failed or differed at some step
 * @param shrunk the id of the shrunk trace under {@code failures}; empty if there is none
 * @param explains whether this test produced that trace, so {@code message} and {@code shrunkMismatches} describe it
 * @param exploration null for the replay of a stored trace
 * @param cause null if the test passed, and for the concurrent test
 */
public record ReplayResult(
        Comparisons compared,
        Status status,
        String trace,
        String inputs,
        String message,
        int failedStep,
        List<Mismatch> mismatches,
        String shrunk,
        boolean explains,
        List<Mismatch> shrunkMismatches,
        @Nullable Exploration exploration,
        @Nullable Cause cause) {

    /**
     * Why a test failed, on its own trace rather than the shrunk one.
     *
     * @param name the adapter's method, or the violated invariant; empty if there is neither
     * @param exception the class and message of what the adapter threw; empty if it threw nothing
     * @param firstTest the test of the same JVM that first failed in this way
     */
    public record Cause(Kind kind, String name, String exception, String firstTest) {
        public enum Kind {
            WRONG_STATE,
            WRONG_RESULT,
            EXCEPTION,
            TIMEOUT,
            UNEXPECTED_REFUSAL,
            MISSING_REFUSAL,
            /** Too many states of the spec fit what the adapter showed. */
            UNDECIDED,
            INVARIANT,
            EVALUATION_ERROR,
            /** The test failed at no particular step, as when it compared nothing. */
            ERROR;

            /** Whether the code behaved differently from the spec. */
            public boolean isInCode() {
                return switch (this) {
                    case WRONG_STATE, WRONG_RESULT, EXCEPTION, TIMEOUT, UNEXPECTED_REFUSAL, MISSING_REFUSAL -> true;
                    case UNDECIDED, INVARIANT, EVALUATION_ERROR, ERROR -> false;
                };
            }

            @Override
            public String toString() {
                return name().toLowerCase(Locale.ROOT).replace('_', '-');
            }
        }
    }

    /**
     * What a fuzz test or a concurrent test covered.
     *
     * @param runs the adapters that it created
     * @param steps for a concurrent test, the distinct scenarios
     * @param moreStates whether it stopped counting at {@code distinctStates}
     */
    public record Exploration(long seed, long runs, long steps, long distinctStates, boolean moreStates) {
        public String formatFuzzing() {
            return Strings.formatCount(steps, "step") + " in " + Strings.formatCount(runs, "trace") + ", "
                    + (moreStates ? "at least " : "") + Strings.formatCount(distinctStates, "distinct state");
        }

        public String formatConcurrency() {
            return Strings.formatCount(runs, "run") + " of " + Strings.formatCount(steps, "scenario");
        }
    }

    /**
     * What happened in a replay in which the code made choices.
     *
     * @param firstStep the index from which the replay held a set of states
     * @param divergentStep the index of the first call that was replaced by an allowed one; -1 if none was
     * @param obligations those that the replay certainly exercised from {@code firstStep} on, before a comparison
     */
    public record Adaptation(int firstStep, int divergentStep, List<String> obligations) {}
    /** In ascending order of precedence, for merging results when two jobs ran one test. */
    public enum Status {
        /** An assumption in the adapter did not hold. */
        ABORTED,
        PASSED,
        /** It failed, and passed when the test runner ran it again. The result describes the failure. */
        FLAKY,
        FAILED;

        public boolean isFailure() {
            return this == FLAKY || this == FAILED;
        }
    }

    /**
     * What the adapter compared. Each map has the fingerprints of the first two distinct values that were expected.
     *
     * @param steps the indices of the steps at or after which the adapter made a comparison
     * @param variables the variables that were compared in full
     * @param partialVariables the variables that a compared projection of the state depends on
     * @param parts the compared projections, by label
     * @param change whether a compared value differed from its initial value
     * @param adaptation null if the replay followed the states of its trace
     */
    public record Comparisons(
            List<Integer> steps,
            Map<String, List<String>> variables,
            Map<String, List<String>> partialVariables,
            Map<String, List<String>> parts,
            boolean change,
            @Nullable Adaptation adaptation) {
        public static final Comparisons NONE = new Comparisons(List.of(), Map.of(), Map.of(), Map.of(), false, null);
    }

    public record Mismatch(String label, String spec, String code) {}

    /**
     * Returns the result of a test that generates its own traces.
     *
     * @param message empty if it passed
     * @param savedTraceId empty if it saved no trace
     */
    public static ReplayResult ofExploration(
            String inputs, String message, String savedTraceId, Exploration exploration) {
        return new ReplayResult(
                Comparisons.NONE,
                message.isEmpty() ? Status.PASSED : Status.FAILED,
                "",
                inputs,
                message,
                -1,
                List.of(),
                savedTraceId,
                !savedTraceId.isEmpty(),
                List.of(),
                exploration,
                null);
    }

    public ReplayResult withStatus(Status newStatus) {
        return withOutcome(newStatus, cause);
    }

    public ReplayResult withCause(Cause newCause) {
        return withOutcome(status, newCause);
    }

    private ReplayResult withOutcome(Status newStatus, @Nullable Cause newCause) {
        return new ReplayResult(
                compared,
                newStatus,
                trace,
                inputs,
                message,
                failedStep,
                mismatches,
                shrunk,
                explains,
                shrunkMismatches,
                exploration,
                newCause);
    }
}
