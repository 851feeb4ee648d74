package dev.quintmbt.pipeline.check;

import java.util.function.Supplier;

/** The current phase of a long-running check, which another thread reports. */
public final class Progress {
    private volatile Activity activity = new Activity(Phase.TYPECHECK, () -> "starting");

    /** A phase of a check, with advice on reducing its duration. */
    public enum Phase {
        TYPECHECK(
                "annotate the parameter and result types of large definitions, or split long expressions into definitions"),
        CONSTANTS("use smaller constants"),
        TESTS("lower maxSamples, or set backend to jvm"),
        SAMPLING("lower maxSamples or maxSteps, or set backend to jvm"),
        SEARCH("lower search, set searchDepth, or use smaller constants"),
        DIRECTED_TRACES("lower search, or use smaller sets in oneOf"),
        PINNED_TRACES("shorten the pinned traces, or give their steps calls and arguments"),
        MUTATION("lower search, or use smaller constants");

        private final String advice;

        Phase(String advice) {
            this.advice = advice;
        }
    }

    private record Activity(Phase phase, Supplier<String> description) {}

    public void enterPhase(Phase phase, Supplier<String> description) {
        activity = new Activity(phase, description);
    }

    public String describe() {
        return activity.description().get();
    }

    /** Returns how to shorten the current phase. */
    public String getAdvice() {
        return activity.phase().advice;
    }
}
