package dev.quintmbt.pipeline.settings;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All settings that affect the output for one spec. Their serialized form is part of the cache key.
 *
 * @param selection the model options; the main module is empty if it must be inferred
 * @param name the spec name; null to use the name of the main module
 */
public record Settings(
        List<Long> seeds,
        int nTraces,
        int maxSteps,
        int maxSamples,
        Evaluator backend,
        SearchBudget search,
        int searchDepth,
        Solver solver,
        boolean failOnDeadlock,
        ModelOptions selection,
        @Nullable String name,
        JavaSettings java) {

    public static final int UNBOUNDED = Integer.MAX_VALUE;

    private static final int MAX_TRACES = 100_000;
    private static final int MAX_STEPS = 1_000_000;

    public enum Solver {
        AUTO,
        OFF
    }

    public enum Evaluator {
        AUTO,
        TYPESCRIPT,
        JVM
    }

    /** @param randomSeed the value of the seed {@code random} in this build */
    public static Settings read(LayeredSettings values, String groupId, long randomSeed) {
        int nTraces = values.getInt(Setting.N_TRACES, 0, MAX_TRACES, 20);
        int maxSamples = values.getInt(Setting.MAX_SAMPLES, 1, 1_000_000_000, Math.max(100, 5 * nTraces));
        if (maxSamples < nTraces && values.getString(Setting.N_TRACES) != null) {
            throw values.createInvalidValueError(Setting.MAX_SAMPLES, "at least nTraces, which is " + nTraces);
        }
        String name = values.getString(Setting.NAME);
        if (name != null && !name.matches("[A-Za-z][\\w-]{0,79}")) {
            throw values.createInvalidValueError(
                    Setting.NAME, "a letter followed by at most 79 letters, digits, _ or -");
        }
        return new Settings(
                seeds(values, randomSeed),
                nTraces,
                values.getInt(Setting.MAX_STEPS, 0, MAX_STEPS, 20),
                maxSamples,
                values.getEnum(Setting.BACKEND, Evaluator.AUTO),
                values.getEnum(Setting.SEARCH, SearchBudget.QUICK),
                values.getInt(Setting.SEARCH_DEPTH, 0, MAX_STEPS, UNBOUNDED),
                values.getEnum(Setting.SOLVER, Solver.AUTO),
                values.getBoolean(Setting.FAIL_ON_DEADLOCK, false),
                new ModelOptions(
                        values.getString(Setting.MAIN, ""),
                        values.getString(Setting.INIT),
                        values.getString(Setting.STEP),
                        values.getList(Setting.INVARIANTS),
                        values.getList(Setting.OBSERVATIONS),
                        values.getList(Setting.TESTS),
                        values.getMergedList(Setting.IGNORE),
                        new Model.MethodOptions(
                                values.getList(Setting.ACTIONS),
                                values.getString(Setting.ACTION_VARIABLE),
                                values.getList(Setting.RETURNS),
                                values.getList(Setting.INTERNAL)),
                        values.getList(Setting.VIEWS),
                        values.getString(Setting.EXPECT_VIOLATION),
                        values.getList(Setting.TEMPORAL),
                        List.of()),
                name,
                JavaSettings.read(values, groupId, seeds(values, randomSeed).getFirst()));
    }

    public static boolean usesRandomSeed(LayeredSettings values) {
        return values.getList(Setting.SEEDS).stream().anyMatch("random"::equalsIgnoreCase);
    }

    private static List<Long> seeds(LayeredSettings values, long randomSeed) {
        List<Long> seeds = new ArrayList<>();
        for (String item : values.getList(Setting.SEEDS)) {
            String text = item.toLowerCase(Locale.ROOT);
            try {
                seeds.add(
                        text.equals("random")
                                ? randomSeed
                                : text.startsWith("0x")
                                        ? Long.parseUnsignedLong(text.substring(2), 16)
                                        : text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text));
            } catch (NumberFormatException _) {
                throw values.createInvalidValueError(
                        Setting.SEEDS, "64-bit numbers (decimal or 0x) or random, separated by commas");
            }
        }
        return seeds.isEmpty() ? List.of(1L) : seeds.stream().distinct().toList();
    }

    /** Returns whether a test is generated for each trace. */
    public boolean isReplayEnabled() {
        return java.output() == JavaSettings.Output.TESTS;
    }

    public Settings withoutReplay() {
        return new Settings(
                seeds,
                nTraces,
                maxSteps,
                maxSamples,
                backend,
                search,
                searchDepth,
                solver,
                failOnDeadlock,
                selection,
                name,
                java.withoutOutput());
    }

    public Settings withBackend(Evaluator newBackend) {
        return new Settings(
                seeds,
                nTraces,
                maxSteps,
                maxSamples,
                newBackend,
                search,
                searchDepth,
                solver,
                failOnDeadlock,
                selection,
                name,
                java);
    }

    /** Returns the settings of a spec that only evaluates {@code checks} and generates no Java. */
    public Settings forChecks(String specName, ModelOptions checks) {
        return new Settings(
                seeds,
                nTraces,
                maxSteps,
                maxSamples,
                backend,
                search,
                searchDepth,
                solver,
                failOnDeadlock,
                checks,
                specName,
                java.withoutOutput());
    }
}
