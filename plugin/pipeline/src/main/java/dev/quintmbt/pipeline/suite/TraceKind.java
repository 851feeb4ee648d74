package dev.quintmbt.pipeline.suite;

/** The origin of a trace. */
public enum TraceKind {
    RANDOM("random"),
    DIRECTED("directed"),
    SCENARIO("scenario"),
    PINNED("pinned"),
    COUNTEREXAMPLE("counterexample");

    private final String label;

    TraceKind(String label) {
        this.label = label;
    }

    /** Returns the name that {@code summary.json} and {@code report.json} use. */
    public String getLabel() {
        return label;
    }

    /** Whether the goal {@code pin} saves a trace of the suite that has this origin. */
    public boolean isPinnable() {
        return this == RANDOM || this == DIRECTED;
    }
}
