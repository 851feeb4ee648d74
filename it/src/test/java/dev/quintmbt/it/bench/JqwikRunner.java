package dev.quintmbt.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Level;
import java.util.logging.Logger;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs a service's jqwik property, from {@code src/test/resources/bench/jqwik}, against its seeded bugs.
 *
 * <p>jqwik derives the default chain length from the number of tries. The runner therefore keeps the default number of
 * tries, and repeats the property with new seeds until it fails or the time limit is reached.
 */
public final class JqwikRunner implements AutoCloseable {
    private static final Path SOURCE_DIRECTORY =
            Path.of("src/test/resources/bench/jqwik").toAbsolutePath();
    /** Static, because jqwik instantiates the hook and shrinks on a thread of the common pool. */
    private static final AtomicReference<Measurement> MEASUREMENT = new AtomicReference<>();
    /** Logs on every execution that the database is disabled. The reference keeps its level from being collected. */
    private static final Logger CONFIGURATION_LOGGER = Logger.getLogger("net.jqwik.engine.JqwikConfiguration");

    private final Launcher launcher = LauncherFactory.create();
    private final URLClassLoader loader;
    private final LauncherDiscoveryRequest request;

    /**
     * @param seconds the time from the start of the property to the first failure, before shrinking; without a failure,
     *     to the end of the last chain
     * @param stepCount the number of actions executed in that time
     * @param shrunkChain the actions of the shrunk chain, including the failing one; empty without a failure
     * @param shrinkSeconds the time from the first failure to the end of the property
     */
    public record Result(
            boolean failed, double seconds, long stepCount, List<String> shrunkChain, double shrinkSeconds) {
        public int shrunkLength() {
            return shrunkChain.size();
        }
    }

    /** Generates and compiles {@code service} and its property in a new project in {@code projectDirectory}. */
    public JqwikRunner(Service service, Path projectDirectory) throws IOException, ClassNotFoundException {
        if (!hasProperty(service)) {
            throw new IllegalArgumentException("No jqwik property for service " + service.name());
        }
        // The property needs only the generated types, so the suite is minimal.
        TestProject project =
                service.createProject(projectDirectory).putSettings("search", "off", "backend", "jvm", "nTraces", "1");
        for (Path source : List.of(SOURCE_DIRECTORY.resolve("Actions.java"), getPropertySource(service))) {
            project.writeFile(
                    "src/test/java/" + TestProject.PACKAGE + "/" + source.getFileName(),
                    TestProject.readText(source).getBytes(UTF_8));
        }
        project.generate();
        project.compileTests();
        CONFIGURATION_LOGGER.setLevel(Level.WARNING);
        loader = project.createClassLoader();
        request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(loader.loadClass(service.getClassName("Properties"))))
                .filters(EngineFilter.includeEngines("jqwik"))
                // Without a database, no run starts from the failing sample of an earlier run.
                .configurationParameter("jqwik.database", "")
                .configurationParameter("jqwik.reporting.usejunitplatform", "true")
                .build();
    }

    public static boolean hasProperty(Service service) {
        return Files.exists(getPropertySource(service));
    }

    private static Path getPropertySource(Service service) {
        return SOURCE_DIRECTORY.resolve(JavaNames.toUpperCamel(service.name()) + "Properties.java");
    }

    /**
     * Runs the property with the bug {@code bugName} enabled; "" enables no bug. {@code timeLimit} is checked after each
     * chain, and does not apply to shrinking, which jqwik bounds at 10 s by default.
     *
     * @throws IllegalStateException if another run is in progress in this JVM
     */
    public Result run(String bugName, long seed, Duration timeLimit) {
        Measurement measurement = new Measurement(bugName, seed, timeLimit);
        if (!MEASUREMENT.compareAndSet(null, measurement)) {
            throw new IllegalStateException("Another jqwik run is in progress");
        }
        try {
            return repeatProperty(measurement);
        } finally {
            // jqwik does not stop a shrinker that exceeds its bound, and its CPU use would distort the next run.
            measurement.finished = true;
            ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
            MEASUREMENT.set(null);
        }
    }

    private Result repeatProperty(Measurement measurement) {
        do {
            SummaryGeneratingListener listener = new SummaryGeneratingListener();
            launcher.execute(request, listener);
            if (!measurement.failed && listener.getSummary().getTestsSucceededCount() != 1) {
                IllegalStateException error = new IllegalStateException(
                        "The property neither passed nor was falsified with bug \"" + measurement.bugName + "\"");
                listener.getSummary().getFailures().forEach(failure -> error.addSuppressed(failure.getException()));
                throw error;
            }
        } while (!measurement.failed && !measurement.isTimedOut());
        return new Result(
                measurement.failed,
                measurement.searchNanos / 1e9,
                measurement.stepCount,
                measurement.shrunkChain,
                measurement.shrinkNanos / 1e9);
    }

    /** Returns the bug that a property passes to its adapter. Valid only during {@link #run}. */
    public static String getBugName() {
        return MEASUREMENT.get().bugName;
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    private static final class Measurement {
        final String bugName;
        final SplittableRandom seeds;
        final Duration timeLimit;
        volatile boolean finished;
        boolean started;
        boolean failed;
        long startNanos;
        long searchNanos;
        long shrinkNanos;
        long stepCount;
        List<String> shrunkChain = List.of();

        Measurement(String bugName, long seed, Duration timeLimit) {
            this.bugName = bugName;
            this.seeds = new SplittableRandom(seed);
            this.timeLimit = timeLimit;
        }

        boolean isTimedOut() {
            return searchNanos >= timeLimit.toNanos();
        }
    }

    /** Seeds and times a property whose only parameter is an {@link ActionChain}, and stops it at the time limit. */
    public static final class MeasurementHook implements AroundPropertyHook, AroundTryHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            Measurement measurement = MEASUREMENT.get();
            context.attributes().setSeed(Long.toString(measurement.seeds.nextLong()));
            if (!measurement.started) {
                measurement.started = true;
                measurement.startNanos = System.nanoTime();
            }
            PropertyExecutionResult result = property.execute();
            if (measurement.failed) {
                measurement.shrinkNanos = System.nanoTime() - measurement.startNanos - measurement.searchNanos;
                measurement.shrunkChain =
                        listActions(result.falsifiedParameters().orElseThrow());
            }
            return result;
        }

        @Override
        public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> parameters) {
            Measurement measurement = MEASUREMENT.get();
            if (measurement.finished) {
                return TryExecutionResult.satisfied();
            }
            TryExecutionResult result = attempt.execute(parameters);
            if (measurement.failed) {
                return result;
            }
            measurement.searchNanos = System.nanoTime() - measurement.startNanos;
            measurement.stepCount +=
                    ((ActionChain<?>) parameters.getFirst()).transformers().size();
            measurement.failed = result.isFalsified();
            return !measurement.failed && measurement.isTimedOut() ? TryExecutionResult.satisfied(true) : result;
        }

        private static List<String> listActions(List<Object> parameters) {
            return ((ActionChain<?>) parameters.getFirst())
                    .transformers().stream()
                            .filter(transformer -> !transformer.isEndOfChain())
                            .map(Transformer::transformation)
                            .toList();
        }
    }
}
