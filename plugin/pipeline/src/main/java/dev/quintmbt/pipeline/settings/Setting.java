package dev.quintmbt.pipeline.settings;

import java.util.List;
import java.util.stream.Stream;

/** The settings, each with the configuration level at which it is valid. */
public enum Setting {
    SEEDS("seeds", Level.GENERAL),
    N_TRACES("nTraces", Level.GENERAL),
    MAX_STEPS("maxSteps", Level.GENERAL),
    MAX_SAMPLES("maxSamples", Level.GENERAL),
    BACKEND("backend", Level.GENERAL),
    SEARCH("search", Level.GENERAL),
    SEARCH_DEPTH("searchDepth", Level.GENERAL),
    FAIL_ON_DEADLOCK("failOnDeadlock", Level.GENERAL),
    SOLVER("solver", Level.GENERAL),
    PACKAGE_NAME("packageName", Level.GENERAL),
    SPEC_DIRECTORY("specDirectory", Level.GENERAL),
    SKIP("skip", Level.GENERAL),
    ONLY("only", Level.GENERAL),
    CACHE("cache", Level.GENERAL),
    TIMEOUT("timeout", Level.GENERAL),
    NODE("node", Level.GENERAL),
    SHARD("shard", Level.GENERAL),
    RUNNER("runner", Level.GENERAL),
    ITF("itf", Level.GENERAL),
    REFUSALS("refusals", Level.GENERAL),
    SHARE_ADAPTER("shareAdapter", Level.GENERAL),
    FUZZ_STEPS("fuzzSteps", Level.GENERAL),
    FUZZ_TIME("fuzzTime", Level.GENERAL),
    IGNORE("ignore", Level.GENERAL),
    FILE("file", Level.SPEC),
    MAIN("main", Level.SPEC),
    INIT("init", Level.SPEC),
    STEP("step", Level.SPEC),
    INVARIANTS("invariants", Level.SPEC),
    OBSERVATIONS("observations", Level.SPEC),
    TEMPORAL("temporal", Level.SPEC),
    TESTS("tests", Level.SPEC),
    NAME("name", Level.SPEC),
    ADAPTER("adapter", Level.SPEC),
    BASE_CLASS("baseClass", Level.SPEC),
    ACTIONS("actions", Level.SPEC),
    ACTION_VARIABLE("actionVariable", Level.SPEC),
    RETURNS("returns", Level.SPEC),
    INTERNAL("internal", Level.SPEC),
    THREADS("threads", Level.SPEC),
    SCHEDULER("scheduler", Level.SPEC),
    INTEGERS("integers", Level.SPEC),
    VIEWS("views", Level.SPEC),
    EXPECT_VIOLATION("expectViolation", Level.SPEC),
    REPLAY("replay", Level.SPEC),
    TRACE("trace", Level.GOAL),
    THRESHOLD("threshold", Level.GOAL),
    REQUIREMENTS("requirements", Level.GOAL),
    RESULTS("results", Level.GOAL),
    SKILLS_DIRECTORY("skillsDirectory", Level.GOAL);

    public enum Level {
        /** On the command line, in the plugin's configuration or in a spec's entry. */
        GENERAL,
        /** Only in a spec's entry. */
        SPEC,
        /** Anywhere but in a spec's entry. */
        GOAL
    }

    private final String key;
    private final Level level;

    Setting(String key, Level level) {
        this.key = key;
        this.level = level;
    }

    /** Returns the name that a pom or the command line uses. */
    public String getKey() {
        return key;
    }

    public static List<String> listKeys(Level... levels) {
        return Stream.of(values())
                .filter(setting -> List.of(levels).contains(setting.level))
                .map(Setting::getKey)
                .toList();
    }
}
