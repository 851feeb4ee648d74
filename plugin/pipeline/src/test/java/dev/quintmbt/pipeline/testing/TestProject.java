package dev.quintmbt.pipeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.trace.ItfReader;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.Invocation;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.PluginVersion;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.cache.SharedCache;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.gate.BuildResults;
import dev.quintmbt.pipeline.goal.BuildContext;
import dev.quintmbt.pipeline.goal.CheckGoal;
import dev.quintmbt.pipeline.goal.GenerateGoal;
import dev.quintmbt.pipeline.goal.GeneratedSpec;
import dev.quintmbt.pipeline.goal.PinGoal;
import dev.quintmbt.pipeline.goal.ScaffoldGoal;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.report.ReportGoal;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.quint.bridge.Launcher;
import dev.quintmbt.quint.bridge.NativeJar;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.smt.solver.SolverProcess;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A temporary Maven project that is built in this JVM by the goal implementations, without Maven. */
public final class TestProject implements Log {
    public static final String PACKAGE = "acme";

    /** Where the spec lets the code choose, an echo adapter takes the first of the possible states. */
    private static final String FIND_EXPECTED_SOURCE = """
            private static <S> S findExpected(dev.quintmbt.junit.SpecCheck<S, ?> check) {
                try {
                    return check.expected();
                } catch (IllegalStateException e) {
                    var states = new java.util.ArrayList<S>();
                    check.that("candidates", states::add, true);
                    return states.getFirst();
                }
            }
            """;

    public final ProjectLayout layout;
    public final List<String> log = new CopyOnWriteArrayList<>();

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<Map<String, String>> specEntries = new ArrayList<>();
    private final AtomicInteger launchCount = new AtomicInteger();
    private boolean sharesQuintProcess;
    private SolverProcess solver = TestSolver.createProcess();

    public TestProject(Path root) {
        Path target = root.resolve("target");
        layout = new ProjectLayout(
                PACKAGE,
                "shop",
                root,
                target,
                target.resolve("test-classes"),
                List.of(root.resolve("src/test/java")),
                List.of(root.resolve("src/test/java")),
                List.of(root.resolve("pom.xml")),
                new Invocation(false, "", ""));
    }

    /** Creates a launcher of embedded Quint from the native jar on the test class path. */
    public static Launcher createLauncher() {
        String artifact = NativeJar.getArtifactId(System.getProperty("os.name"), System.getProperty("os.arch"));
        Path jar = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.contains(artifact))
                .map(Path::of)
                .findFirst()
                .orElseThrow();
        return new Launcher(
                Path.of(System.getProperty("quintRuntime", "target/quint-runtime"))
                        .toAbsolutePath(),
                PluginVersion.FINGERPRINT,
                () -> jar);
    }

    public TestProject writeSpec(String file, String text) {
        return writeFile("src/test/quint/" + file, text.getBytes(UTF_8));
    }

    /** Copies {@code files} from {@code src/test/resources/cases} to the spec directory. */
    public TestProject copyCases(String... files) {
        Stream.of(files)
                .forEach(file -> writeSpec(
                        file, readText(Repository.resolve("plugin/pipeline/src/test/resources/cases", file))));
        return this;
    }

    /** Copies the spec directory of {@code spec-examples/<example>}. */
    public TestProject copyExampleSpecs(String example) {
        Path specs = Repository.resolve("spec-examples", example, "src/test/quint");
        ProjectLayout.listFiles(specs)
                .forEach(file -> writeSpec(specs.relativize(file).toString(), readText(file)));
        return this;
    }

    public TestProject writeJavaSource(String className, String body) {
        String imports = "package " + PACKAGE + ";\nimport java.math.*;\nimport java.util.*;\n";
        return writeFile("src/test/java/" + PACKAGE + "/" + className + ".java", (imports + body).getBytes(UTF_8));
    }

    public TestProject writeFile(String path, byte[] bytes) {
        AtomicFiles.write(resolvePath(path), bytes);
        return this;
    }

    /** @param pairs alternating setting names and values */
    public TestProject putSettings(String... pairs) {
        settings.putAll(toMap(pairs));
        return this;
    }

    public TestProject addSpecEntry(String... pairs) {
        specEntries.add(toMap(pairs));
        return this;
    }

    public TestProject clearSpecEntries() {
        specEntries.clear();
        return this;
    }

    private static Map<String, String> toMap(String... pairs) {
        Map<String, String> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            map.put(pairs[i], pairs[i + 1]);
        }
        return map;
    }

    public List<BuiltSpec> generate() {
        return callGoal(this::generate);
    }

    public List<BuiltSpec> generate(BuildContext context, BuildPlan plan) {
        GenerateGoal.deletePreviousResults(layout);
        new GenerateGoal(context, new SharedCache(resolvePath("shared-cache"), layout)).run(plan, List.of(plan.id()));
        return Manifest.read(layout).listSpecs();
    }

    public void pinTrace(String trace) {
        runGoal((context, plan) -> PinGoal.run(layout, List.of(plan), trace, this));
    }

    /** Runs {@code generate} and returns the summary. Asserts that there is exactly one spec. */
    public Summary generateSummary() {
        List<BuiltSpec> specs = generate();
        assertThat(specs).hasSize(1);
        return specs.get(0).summary();
    }

    /** Asserts that {@code generate} throws a {@code SpecException} and returns its message. */
    public String expectGenerateFailure() {
        return assertThrows(SpecException.class, this::generate).getMessage();
    }

    public BuildResults loadBuildResults() {
        return new BuildResults(layout, new LayeredSettings(List.of(settings)));
    }

    public void runReport(String selection) {
        ReportGoal.run(layout, loadBuildResults(), _ -> Optional.ofNullable(selection), true, true, this);
    }

    /** Asserts that the gate throws a {@code SpecException} and returns its message. */
    public String expectGateFailure() {
        return assertThrows(SpecException.class, this::runGate).getMessage();
    }

    public void runGate() {
        loadBuildResults().enforceGate(true, this);
    }

    public void runCheck() {
        runGoal((context, plan) -> CheckGoal.run(context, List.of(plan)));
    }

    public void runScaffold() {
        runGoal((context, plan) -> ScaffoldGoal.run(context, List.of(plan)));
    }

    public void runGoal(BiConsumer<BuildContext, BuildPlan> goal) {
        callGoal((context, plan) -> {
            goal.accept(context, plan);
            return plan;
        });
    }

    public <T> T callGoal(BiFunction<BuildContext, BuildPlan, T> goal) {
        if (sharesQuintProcess) {
            return QuintSessionPool.callWithSession(layout.root(), quint -> callGoal(quint, goal));
        }
        Launcher launcher = createLauncher();
        Launcher countingLauncher = new Launcher(launcher.cacheDirectory(), launcher.pluginFingerprint(), () -> {
            launchCount.incrementAndGet();
            return launcher.nativeJar().get();
        });
        try (QuintSession quint = new QuintSession(countingLauncher, layout.root())) {
            return callGoal(quint, goal);
        }
    }

    public TestProject setSolver(SolverProcess process) {
        solver = process;
        return this;
    }

    /** Sets whether goals reuse a pooled Quint process instead of starting their own. */
    public TestProject setSharesQuintProcess(boolean shares) {
        sharesQuintProcess = shares;
        return this;
    }

    private <T> T callGoal(QuintSession quint, BiFunction<BuildContext, BuildPlan, T> goal) {
        try (BuildContext context = new BuildContext(layout, quint, solver, this)) {
            return goal.apply(
                    context,
                    BuildPlan.of(
                            layout,
                            new Configuration("default", Map.of(), settings, specEntries, Map.of()),
                            ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE),
                            this));
        }
    }

    /** Returns the number of times that embedded Quint was started. */
    public int getLaunchCount() {
        assertThat(sharesQuintProcess)
                .as("Launches of a pooled process are not counted")
                .isFalse();
        return launchCount.get();
    }

    /**
     * Scaffolds echo adapters: their actions are no-ops, and {@code observe} passes the expected state as the actual
     * state. A replay then exercises the generated code, but does not verify the values in the trace.
     */
    public TestProject scaffoldEchoAdapters() {
        runScaffold();
        return convertToEchoAdapters();
    }

    public TestProject convertToEchoAdapters() {
        for (Path file : ProjectLayout.listFiles(layout.testSources().get(0))) {
            AtomicFiles.write(file, toEchoAdapter(readText(file)).getBytes(UTF_8));
        }
        return this;
    }

    public static String toEchoAdapter(String skeleton) {
        return skeleton.replaceAll("throw new UnsupportedOperationException.*", "")
                .replaceAll("// check\\.(\\w+)\\(\\.\\.\\.\\);", "check.$1(findExpected(check).$1());")
                .replaceFirst(
                        "(?s)^(?!.* S findExpected)(.*findExpected.*)}\\s*$", "$1" + FIND_EXPECTED_SOURCE + "}\n");
    }

    /** Compiles all test sources with lint warnings as errors, and copies the resources as Maven would. */
    public void compileTests() {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-path,-processing,-classfile",
                "-Xdoclint:syntax,html,reference",
                "-Werror",
                "-proc:none",
                "-encoding",
                "US-ASCII",
                "-d",
                layout.testClasses().toString()));
        Stream.of(layout.getGeneratedSourcesDirectory(), layout.testSources().get(0))
                .flatMap(root -> ProjectLayout.listFiles(root).stream())
                .forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)))
                .as(() -> errors.toString(UTF_8))
                .isZero();
        copyResources();
    }

    public void copyResources() {
        Path resourceDirectory = layout.testClasses().resolve(OutputLayout.RESOURCE_ROOT);
        try {
            for (Path file : ProjectLayout.listFiles(layout.getQuintDirectory())) {
                if (GeneratedSpec.RESOURCES.contains(file.getFileName().toString())) {
                    AtomicFiles.write(
                            resourceDirectory.resolve(layout.getQuintDirectory().relativize(file)),
                            Files.readAllBytes(file));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Generates, compiles and runs every test. Returns the exceptions of the failed tests by trace id. */
    public Map<String, Throwable> buildAndReplay() {
        List<BuiltSpec> specs = generate();
        compileTests();
        assertThat(specs).anyMatch(spec -> !spec.tests().isEmpty());
        return runTests(specs);
    }

    public Map<String, Throwable> runTests(List<BuiltSpec> specs) {
        Map<String, Throwable> failures = new TreeMap<>();
        try (URLClassLoader loader = createClassLoader()) {
            for (BuiltSpec spec : specs) {
                for (Map.Entry<String, String> test : spec.tests().entrySet()) {
                    if (!spec.inOtherShards().contains(test.getKey())) {
                        runTest(loader.loadClass(test.getValue()))
                                .ifPresent(thrown -> failures.put(test.getKey(), thrown));
                    }
                }
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return failures;
    }

    /** Generates and compiles the tests, and runs only the generated class {@code className}. Returns its exception. */
    public Optional<Throwable> buildAndRunTest(String className) {
        generate();
        compileTests();
        return runTest(className);
    }

    public Optional<Throwable> runTest(String className) {
        try (URLClassLoader loader = createClassLoader()) {
            return runTest(loader.loadClass(PACKAGE + "." + className));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public URLClassLoader createClassLoader() throws IOException {
        return new URLClassLoader(
                new URL[] {layout.testClasses().toUri().toURL()}, getClass().getClassLoader());
    }

    public static Optional<Throwable> runTest(Class<?> test) throws ReflectiveOperationException {
        var constructor = test.getDeclaredConstructor();
        var method = Stream.of(test.getDeclaredMethods())
                .filter(candidate -> Set.of("replay", "run").contains(candidate.getName()))
                .findFirst()
                .orElseThrow();
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            method.invoke(constructor.newInstance());
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.of(e.getCause());
        }
    }

    public Path resolvePath(String path) {
        return layout.root().resolve(path);
    }

    public String readGeneratedSource(String className) {
        return readText(layout.getGeneratedSourcesDirectory().resolve(PACKAGE + "/" + className + ".java"));
    }

    /** Returns the action methods of the adapter in {@code specClass}, each as "name(parameters)". */
    public List<String> listAdapterMethods(String specClass) {
        String source = readGeneratedSource(specClass).replaceAll("\\s+", " ");
        return Pattern.compile("void (\\w+\\([^;{]*\\)) throws Exception;")
                .matcher(source)
                .results()
                .map(match -> match.group(1))
                .filter(method -> !method.matches("(init\\(State|observe\\(Check) .*"))
                .toList();
    }

    public Trace loadTrace(String spec, String id) {
        return readTrace(layout.getSpecOutputDirectory(spec).resolve(OutputLayout.getTracePath(id)));
    }

    public List<Trace> loadTraces(String spec, String idPrefix) {
        return ProjectLayout.listFiles(layout.getSpecOutputDirectory(spec).resolve(OutputLayout.TRACES)).stream()
                .filter(file -> file.getFileName().toString().startsWith(idPrefix))
                .map(TestProject::readTrace)
                .toList();
    }

    public static Trace readTrace(Path file) {
        return ItfReader.read(
                file.toString(), new ByteArrayInputStream(readText(file).getBytes(UTF_8)));
    }

    /** Returns the paths of all files in the build directory, relative to it. */
    public List<String> listOutputs() {
        return ProjectLayout.listFiles(layout.target()).stream()
                .map(file -> layout.relativize(file).substring("target/".length()))
                .toList();
    }

    public static String readText(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void info(String message) {
        log.add(message);
    }

    @Override
    public void warn(String message) {
        log.add("WARNING " + message);
    }
}
