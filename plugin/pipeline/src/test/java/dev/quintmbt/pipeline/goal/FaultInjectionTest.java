package dev.quintmbt.pipeline.goal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.QuintSessionPool;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Injects faults, and tests that no partial file or process remains and the next build needs no clean. */
@Isolated("It ends child processes")
class FaultInjectionTest extends AbstractProjectTest {
    private static final String COUNTER =
            "var n: int\naction init = n' = 0\naction step = { nondet d = 1.to(9).oneOf()  n' = d }\n";
    private static final String LONG_RUNNING_TEST =
            "run longTest = 1.to(3000).forall(a => 1.to(3000).forall(b => 1.to(3000).forall(c => c > 0)))\n";

    private static TestProject createProjectWithManyTraces(Path root) {
        return new TestProject(root).putSettings("nTraces", "200", "backend", "jvm", "search", "off");
    }

    /** Child process entry point. {@code arguments} are the project directory, then a backend name or "pin". */
    public static void main(String[] arguments) {
        TestProject project = createProjectWithManyTraces(Path.of(arguments[0]));
        if (arguments[1].equals("pin")) {
            project.pinTrace("all");
        } else {
            project.putSettings("backend", arguments[1]).generate();
        }
    }

    private static List<String> buildGoalCommand(Path root, String goal, String... options) {
        return ProcessResult.buildJavaCommand(Stream.concat(
                        Stream.of(options),
                        Stream.of("-XX:-UsePerfData", FaultInjectionTest.class.getName(), root.toString(), goal))
                .toList());
    }

    private Process startBuild(String goal) throws IOException {
        return new ProcessBuilder(buildGoalCommand(projectDirectory, goal))
                .inheritIO()
                .start();
    }

    /** Simulates a full disk by running {@code goal} with a file size limit of 1 KiB. */
    private ProcessResult runWithFileSizeLimit(String goal) {
        return ProcessResult.run(
                Path.of("."),
                Stream.concat(
                                Stream.of("sh", "-c", "ulimit -f 2; exec \"$@\"", "sh"),
                                buildGoalCommand(projectDirectory, goal).stream())
                        .toList());
    }

    private List<Path> listPinnedFiles() {
        return ProjectLayout.listFiles(project.resolvePath("src/test/quint/pinned"));
    }

    private static void waitUntil(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime()).isLessThan(deadline);
            Thread.sleep(1);
        }
    }

    @BeforeEach
    void usePrivateQuintProcess() {
        QuintSessionPool.stopProcesses();
        project.setSharesQuintProcess(false);
    }

    private static boolean exceedsStartupCpuTime(ProcessHandle process) {
        return process.info()
                .totalCpuDuration()
                .filter(time -> time.toMillis() > 1500)
                .isPresent();
    }

    @Test
    void recoversFromBuildKilledDuringWrite() throws Exception {
        writeModule(COUNTER);
        Process build = startBuild("jvm");
        waitUntil(() -> Files.exists(project.layout.getSpecOutputDirectory("m").resolve("traces")));
        build.destroyForcibly().waitFor();

        TestProject rebuiltProject =
                createProjectWithManyTraces(projectDirectory).putSettings("nTraces", "2");
        TestProject cleanProject = createProjectWithManyTraces(projectDirectory.resolve("clean"))
                .putSettings("nTraces", "2")
                .writeSpec("m.qnt", "module m {\n" + COUNTER + "}\n");
        rebuiltProject.generate();
        cleanProject.generate();
        assertThat(rebuiltProject.listOutputs()).containsExactlyInAnyOrderElementsOf(cleanProject.listOutputs());
    }

    @Test
    void writesPinnedTracesAtomically() throws Exception {
        writeModule(COUNTER);
        TestProject largeProject = createProjectWithManyTraces(projectDirectory);
        largeProject.generate();
        Process pin = startBuild("pin");
        waitUntil(() -> Files.exists(project.resolvePath("src/test/quint/pinned/m/seed1-trace01.itf.json")));
        pin.destroyForcibly().waitFor();
        // Simulates the temporary file that remains when the process is killed during a write.
        project.writeSpec("pinned/m/1" + AtomicFiles.TEMPORARY_SUFFIX, "{\"#meta\":");
        long completeFileCount = listPinnedFiles().stream()
                .filter(file -> file.toString().endsWith(".json"))
                .count();
        assertThat(largeProject.generateSummary().traces()).containsEntry("pinned", (int) completeFileCount);
        largeProject.pinTrace("all");
        assertThat(listPinnedFiles()).hasSize(200);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void reportsFullDiskWithoutPartialFiles() {
        writeModule(COUNTER);
        TestProject largeProject = createProjectWithManyTraces(projectDirectory);
        assertThat(runWithFileSizeLimit("jvm").output()).contains("Cannot write", "Check the free disk space");
        assertThat(largeProject.generateSummary().traces()).containsEntry("random", 200);
        assertThat(largeProject.listOutputs())
                .isNotEmpty()
                .noneMatch(path -> path.endsWith(AtomicFiles.TEMPORARY_SUFFIX));

        assertThat(runWithFileSizeLimit("pin").output())
                .contains("Cannot write", "pinned", "Check the free disk space");
        assertThat(listPinnedFiles()).isEmpty();
    }

    @Test
    void sharesRuntimeDirectoryBetweenConcurrentBuilds() throws Exception {
        List<TestProject> projects = List.of(
                createProjectWithManyTraces(projectDirectory.resolve("a")),
                createProjectWithManyTraces(projectDirectory.resolve("b")));
        List<Process> builds = new ArrayList<>();
        for (TestProject testProject : projects) {
            testProject.writeSpec("m.qnt", "module m {\n" + COUNTER + "}\n");
            builds.add(new ProcessBuilder(buildGoalCommand(
                            testProject.layout.root(), "jvm", "-DquintRuntime=" + projectDirectory.resolve("runtime")))
                    .inheritIO()
                    .start());
        }
        for (Process build : builds) {
            assertThat(build.waitFor()).isZero();
        }
        assertThat(projects.get(0).resolvePath("target/quint/manifest.json"))
                .hasSameTextualContentAs(projects.get(1).resolvePath("target/quint/manifest.json"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void reportsQuintOutOfMemory() {
        project.writeFile("small-node", "#!/bin/sh\nexec node --max-old-space-size=64 \"$@\"\n".getBytes(UTF_8));
        assertThat(project.resolvePath("small-node").toFile().setExecutable(true))
                .isTrue();
        writeModule("run hugeTest = 1.to(5000000).map(n => [n, n, n]).size() > 0\n")
                .putSettings("node", "./small-node");
        assertThat(project.expectGenerateFailure()).contains("Quint ran out of memory");
        assertThat(writeModule(COUNTER).generateSummary().failure()).isNull();
    }

    @Test
    void terminatesQuintWhenBuildIsKilled() throws Exception {
        writeModule(LONG_RUNNING_TEST);
        Process build = startBuild("typescript");
        waitUntil(() -> build.children().anyMatch(FaultInjectionTest::exceedsStartupCpuTime));
        ProcessHandle quint = build.children().findFirst().orElseThrow();
        build.destroyForcibly().waitFor();
        // A zombie process is reported as alive, but has no command.
        waitUntil(() -> !quint.isAlive() || quint.info().command().isEmpty());
    }

    @Test
    void buildsWithSaturatedCommonPool() {
        writeModule(COUNTER);
        int threadCount = ForkJoinPool.getCommonPoolParallelism();
        Semaphore blockedThreads = new Semaphore(0);
        Semaphore unblockPermits = new Semaphore(0);
        for (int i = 0; i < threadCount; i++) {
            ForkJoinPool.commonPool().execute(() -> {
                blockedThreads.release();
                unblockPermits.acquireUninterruptibly();
            });
        }
        blockedThreads.acquireUninterruptibly(threadCount);
        try {
            assertThat(assertTimeoutPreemptively(Duration.ofMinutes(1), project::generateSummary)
                            .failure())
                    .isNull();
        } finally {
            unblockPermits.release(threadCount);
        }
    }

    @Test
    void reportsKilledQuintProcess() throws Exception {
        writeModule(LONG_RUNNING_TEST).putSettings("backend", "typescript");
        CompletableFuture<String> failure = CompletableFuture.supplyAsync(project::expectGenerateFailure);
        waitUntil(() -> ProcessHandle.current().children().anyMatch(FaultInjectionTest::exceedsStartupCpuTime));
        ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
        assertThat(failure.get()).contains("Quint's process ended unexpectedly");
        assertThat(writeModule(COUNTER).generateSummary().failure()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"typescript,", "typescript,node", "jvm,"})
    void abortsEvaluationAtTimeout(String backend, String node) {
        writeModule(
                "  pure val many = 1.to(2000)\n  run slowTest = many.forall(a => many.forall(b => many.forall(c => many.forall(d => a + b + c + d > 0))))\n");
        project.putSettings("timeout", "4s", "backend", backend, "node", Objects.toString(node, ""));
        assertThat(project.expectGenerateFailure())
                .contains("stopped at the timeout of 4 s, while running the test slowTest", "-Dquint.timeout");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Test
    void reportsUnwritableDirectory() throws IOException {
        writeModule(COUNTER).writeFile("target/quint/m/traces", "in the way".getBytes(UTF_8));
        assertThatThrownBy(project::generate).hasMessageContainingAll("Cannot write", "traces");
        Files.delete(project.resolvePath("target/quint/m/traces"));
        assertThat(project.scaffoldEchoAdapters().buildAndReplay()).isEmpty();
    }

    @Test
    void rebuildsCorruptCaches() {
        Summary expectedSummary = writeModule(COUNTER).generateSummary();
        Stream.of(
                        project.layout.target(),
                        project.resolvePath("shared-cache"),
                        TestProject.createLauncher().cacheDirectory())
                .flatMap(root -> ProjectLayout.listFiles(root).stream())
                .forEach(file -> AtomicFiles.write(file, "{\"executions\": [".getBytes(UTF_8)));
        assertThat(project.generateSummary()).isEqualTo(expectedSummary);
    }

    @Test
    void reusesSnapshotUnlessCorrupt() throws IOException {
        listSnapshots().forEach(file -> file.toFile().delete());
        writeModule(COUNTER).generate();
        Path snapshot = listSnapshots().findFirst().orElseThrow();
        byte[] bytes = Files.readAllBytes(snapshot);
        project.putSettings("seeds", "2").generate();
        assertThat(Files.readAllBytes(snapshot)).isEqualTo(bytes);

        bytes[bytes.length / 2] ^= 1;
        Files.write(snapshot, bytes);
        project.putSettings("seeds", "3").generate();
        assertThat(Files.readAllBytes(snapshot)).isNotEqualTo(bytes);
    }

    @Test
    void evictsOldestSnapshotAboveSizeLimit() throws IOException {
        listSnapshots().forEach(file -> file.toFile().delete());
        Path old = getSnapshotDirectory().resolve("old");
        Path older = getSnapshotDirectory().resolve("older");
        AtomicFiles.write(old, new byte[30 << 20]);
        AtomicFiles.write(older, new byte[30 << 20]);
        Files.setLastModifiedTime(older, FileTime.fromMillis(0));
        writeModule(COUNTER).generate();
        assertThat(listSnapshots()).hasSize(2).contains(old).doesNotContain(older);
    }

    private static Stream<Path> listSnapshots() {
        return ProjectLayout.listFiles(getSnapshotDirectory()).stream();
    }

    private static Path getSnapshotDirectory() {
        return TestProject.createLauncher().cacheDirectory().resolve("snapshots");
    }

    @Test
    void avoidsWindowsReservedFileNames() {
        project.writeSpec(
                        "m.qnt",
                        "module aux {\n" + COUNTER + "}\nmodule con::nul {\n" + COUNTER
                                + "run a::bTest = init.then(step)\n}\n")
                .generate();
        assertThat(project.listOutputs())
                .isNotEmpty()
                .noneMatch(path -> path.matches("(?i).*([<>:\"|?*]|/(con|prn|aux|nul|com\\d|lpt\\d)[./]).*"));
    }

    @Test
    void rejectsSpecAboveNestingOrSizeLimit() {
        assertThat(writeModule("val deep = " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + "\n")
                        .putSettings("timeout", "30s")
                        .expectGenerateFailure())
                .contains("m.qnt", "limit");
        assertThat(writeModule("//" + "x".repeat(20 << 20) + "\n").expectGenerateFailure())
                .contains("m.qnt", "limit");
    }
}
