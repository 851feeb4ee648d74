package dev.quintmbt.pipeline.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.junit.ConcurrentTester;
import dev.quintmbt.junit.SpecRecorder;
import dev.quintmbt.pipeline.testing.ForkedJvm;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowingConsumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests concurrent tests and histories on the spec and adapter in {@code src/test/resources/races}. */
class ConcurrencyTest {
    /** A test that expects a failure ends at that failure, so this only bounds a broken one. */
    private static final Duration FAILURE_TIMEOUT = Duration.ofSeconds(60);

    private static final Duration PASS_TIME = Duration.ofMillis(300);

    @TempDir
    static Path sharedDirectory;

    private static TestProject project;

    @BeforeAll
    static void buildSharedProject() {
        project = buildProject(sharedDirectory, "refusals", "true");
    }

    private static TestProject buildProject(Path directory, String setting, String value) {
        Path sources = Repository.resolve("plugin/pipeline/src/test/resources/races");
        TestProject built = new TestProject(directory)
                .setSharesQuintProcess(true)
                .writeSpec("bank.qnt", TestProject.readText(sources.resolve("bank.qnt")))
                .putSettings("search", "off", "backend", "jvm", "nTraces", "1", "fuzzTime", "60s")
                .addSpecEntry(
                        "file", "bank.qnt", "returns", "reply", "internal", "locker", "threads", "2", setting, value)
                .writeSpec("tally.qnt", TestProject.readText(sources.resolve("tally.qnt")))
                .addSpecEntry("file", "tally.qnt", "returns", "reply");
        for (String name : List.of("BankAdapter.java", "BankRuns.java", "TallyAdapter.java")) {
            built.writeFile(
                    "src/test/java/acme/" + name,
                    TestProject.readText(sources.resolve(name)).getBytes(StandardCharsets.UTF_8));
        }
        built.generate();
        built.compileTests();
        return built;
    }

    /** Calls {@code action} with the class {@code className}, and returns the exception; null if there is none. */
    private static @Nullable Throwable runWithClass(
            TestProject built, String className, ThrowingConsumer<Class<?>> action) throws IOException {
        try (URLClassLoader loader = built.createClassLoader()) {
            Throwable thrown =
                    Assertions.catchThrowable(() -> action.acceptThrows(loader.loadClass("acme." + className)));
            return thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        }
    }

    private static @Nullable Throwable runTester(TestProject built, String variant, int threadCount, Duration maxTime)
            throws IOException {
        return runWithClass(built, "BankRuns", runs -> {
            ConcurrentTester tester = (ConcurrentTester)
                    runs.getMethod("createTester", String.class).invoke(null, variant);
            assertThat(tester.threads(threadCount).maxTime(maxTime).run()).isPositive();
        });
    }

    private static @Nullable Throwable runHistory(String method, boolean flag) throws IOException {
        return runWithClass(
                project,
                "BankRuns",
                runs -> runs.getMethod(method, boolean.class).invoke(null, flag));
    }

    private static @Nullable Throwable verifyFile(String text, UnaryOperator<SpecRecorder<?>> configure)
            throws IOException {
        Path file = Files.writeString(sharedDirectory.resolve("h.jsonl"), text.replace('\'', '"'));
        return runWithClass(
                project,
                "BankSpec$Recorder",
                type -> configure
                        .apply((SpecRecorder<?>) type.getConstructor().newInstance())
                        .verifyHistory(file));
    }

    @ParameterizedTest
    @CsvSource({"correct, 2", "correct, 3", "timeout, 2", "twoConnections, 2"})
    void passesLinearizableCode(String variant, int threadCount) throws IOException {
        assertThat(runTester(project, variant, threadCount, PASS_TIME)).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lostUpdate | 2 | no order of the calls ends in the state of the code | balance: spec
            sharedLocker | 2 | no order explains rent() -> Locker(3) | expected one of Locker(1), Locker(2)
            twoConnections | 3 | the pool is exhausted | thread 3: deposit(
            deadlock | 2 | the threads are deadlocked | at acme.BankAdapter.withdraw(
            hang | 2 | did not return within | CountDownLatch.await
            failingInit | 2 | init threw | no connection
            """)
    void reportsFailureOnRealThreads(String variant, int threadCount, String headline, String detail)
            throws IOException {
        assertThat(runTester(project, variant, threadCount, FAILURE_TIMEOUT))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(headline, detail);
    }

    @Test
    void discardsRunInWhichUnknownOutcomeDisablesLaterCall(@TempDir Path directory) throws IOException {
        assertThat(runTester(
                        buildProject(directory, "refusals", "false"),
                        "timeoutWithoutRefusals",
                        2,
                        Duration.ofSeconds(1)))
                .isNull();
    }

    @Test
    void shrinksAndPinsFailureOfGeneratedTest(@TempDir Path directory) throws IOException {
        TestProject built = buildProject(directory, "refusals", "true");
        assertThat(built.runTest("BankConcurrentTest").orElseThrow())
                .hasMessageContainingAll("the spec does not allow withdraw(", "-Dquint.trace=race-withdraw-withdraw")
                .hasMessageFindingMatch(
                        "The scenario:\n  prefix: [^,]*(,[^,]*)?\n  thread 1: withdraw\\(.\\)\n  thread 2: withdraw\\(.\\)\n");
        built.pinTrace("race-withdraw-withdraw");
        assertThat(TestProject.readText(
                        built.resolvePath("src/test/quint/pinned/bank/race-withdraw-withdraw.itf.json")))
                .containsPattern("\"threads\": ?\"1,1\"");
        built.generate();
        built.compileTests();
        assertThat(runTester(built, "checkThenAct", 2, FAILURE_TIMEOUT))
                .hasMessageContainingAll("not linearizable", " of 1 scenario.");
        assertThat(runTester(built, "correct", 2, PASS_TIME)).isNull();
    }

    @Test
    void verifiesTypedHistory() throws IOException {
        assertThat(runHistory("verifyWithdrawals", false)).isNull();
        assertThat(runHistory("verifyWithdrawals", true))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("withdraw(2)  <- fails");
        assertThat(runHistory("verifyLargeDeposit", true)).isNull();
        assertThat(runHistory("verifyLargeDeposit", false)).hasMessageContaining("does not allow deposit(500)");
        assertThat(runWithClass(
                        project,
                        "BankRuns",
                        runs -> runs.getMethod("verifyUnrecordedDeposit").invoke(null)))
                .hasMessageContaining("balance: spec 1, code 2");
    }

    @Test
    void verifiesEachPartitionOfTypedHistory() throws IOException {
        assertThat(runHistory("verifyPartitionedVotes", false)).isNull();
        assertThat(runHistory("verifyPartitionedVotes", true))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("vote(Green) returned 3, expected 2")
                .hasMessageNotContaining("vote(Red)");
    }

    @Test
    void verifiesHistoryFile() throws IOException {
        String history = """
                {'process': 0, 'type': 'invoke', 'action': 'deposit', 'args': {'amount': 2}}
                {'process': 1, 'type': 'invoke', 'action': 'read'}
                {'process': 1, 'type': 'ok', 'result': {'tag': 'Balance', 'value': 2}}
                """;
        assertThat(verifyFile(history, recorder -> recorder)).isNull();
        assertThat(verifyFile(history + "{'process': 0, 'type': 'fail'}", recorder -> recorder))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("h.jsonl:", "read() returned Balance(2), expected Balance(0)");
        assertThat(verifyFile(history + "{'process': 7, 'type': 'ok'}", recorder -> recorder))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("h.jsonl:4: ");
        assertThat(verifyFile("", recorder -> recorder))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("nothing to verify");
        assertThat(verifyFile(history, recorder -> recorder.partitionBy("amount")))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("read() has no such argument");
    }

    /** Lincheck attaches an agent, and loads the adapter's classes with its own class loader, so it needs a new JVM. */
    @Test
    void findsRacesUnderLincheck() throws Exception {
        List<String> outputs = List.of(ForkedJvm.runMain(
                        project,
                        _ -> true,
                        FAILURE_TIMEOUT.multipliedBy(10),
                        "-XX:TieredStopAtLevel=1",
                        // Lincheck's threads otherwise spin while they wait, which is very slow on a busy machine.
                        "-XX:ActiveProcessorCount=1",
                        "acme.BankRuns",
                        "lostUpdate",
                        "PT10M",
                        "deadlock",
                        "PT10M",
                        "correct",
                        "PT1S",
                        "tally",
                        "PT1S",
                        "tallyWithoutLock",
                        "PT10M")
                .orElseThrow()
                .split("### ", -1));
        assertThat(outputs.get(1))
                .contains(
                        "no order of the calls ends in the state of the code",
                        "The interleaving:",
                        "at BankAdapter.deposit(BankAdapter.java:")
                .containsPattern("thread .: +switch")
                .doesNotContain("LincheckCall");
        assertThat(outputs.get(2)).contains("the threads are deadlocked", "The interleaving:", "withdraw(");
        assertThat(outputs.subList(3, 5))
                .allSatisfy(output -> assertThat(output).containsPattern("passed [1-9]"));
        assertThat(outputs.get(5)).contains("no order explains vote(", "at TallyAdapter.vote(");
    }

    @Test
    void namesMissingLincheckDependency() throws Exception {
        assertThat(ForkedJvm.runMain(
                                project,
                                entry -> !entry.matches(".*lincheck[^/\\\\]*\\.jar"),
                                FAILURE_TIMEOUT,
                                "-XX:TieredStopAtLevel=1",
                                "acme.BankRuns",
                                "correct",
                                "PT1S")
                        .orElseThrow())
                .contains("Add the dependency org.jetbrains.lincheck:lincheck:3.7");
    }
}
