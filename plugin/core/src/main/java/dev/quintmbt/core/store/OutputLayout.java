package dev.quintmbt.core.store;

/** Paths in a spec's output directory, {@code target/quint/<name>}. */
public final class OutputLayout {
    /** The test class path root of the copied directories. Not a valid package name, so JPMS cannot encapsulate it. */
    public static final String RESOURCE_ROOT = "quint-traces";

    public static final String TRACE_SUFFIX = ".itf.json";
    public static final String RESULT_SUFFIX = ".result.json";
    public static final String TRACES = "traces";
    public static final String RESULTS = "results";
    public static final String FAILURES = "failures";
    public static final String SUMMARY = "summary.json";
    public static final String COUNTEREXAMPLE = "counterexample" + TRACE_SUFFIX;

    /** The ids under which the fuzz test and the concurrent test store their results. No trace has either. */
    public static final String FUZZ = "fuzz";

    public static final String CONCURRENT = "concurrent";
    public static final String HISTORY_SUFFIX = ".history.json";

    private OutputLayout() {}

    public static String getTracePath(String id) {
        return TRACES + "/" + id + TRACE_SUFFIX;
    }

    public static String getResultPath(String id) {
        return RESULTS + "/" + id + RESULT_SUFFIX;
    }

    public static String getFailurePath(String id) {
        return FAILURES + "/" + id + TRACE_SUFFIX;
    }
}
