package dev.quintmbt.it.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Maven project under {@code target/bench}, built by the {@code mvn} on the path against the installed plugin. */
final class TimedProject {
    private static final String VERSION = "0.1.0-SNAPSHOT";
    private static final String RUNTIME = formatDependency("dev.quintmbt", "quint-junit", VERSION);
    private static final String JUNIT = formatDependency("org.junit.jupiter", "junit-jupiter", "6.1.3");
    private static final String JACKSON = formatDependency("tools.jackson.core", "jackson-databind", "3.3.1");

    final Path root;
    private int editCount;

    private TimedProject(String name, String dependencies, String plugin) {
        root = Path.of("target/bench/maven", name).toAbsolutePath();
        writeFile("pom.xml", formatPom(dependencies, plugin));
        editJava();
    }

    static TimedProject createEmpty() {
        return new TimedProject("empty", JUNIT, "").withTests("EmptyTest");
    }

    static TimedProject createReadOnlyBaseline() {
        return new TimedProject("reading", JUNIT + JACKSON, "").withTests("ReadingTest");
    }

    static TimedProject createBaseline() {
        return new TimedProject("hand-made", JUNIT + JACKSON, "")
                .withTests("Store", "HandMadeTest")
                .withReservationSpec();
    }

    static TimedProject createWithPlugin(String name, String configuration) {
        return new TimedProject(name, RUNTIME, """
                <plugin>
                  <groupId>dev.quintmbt</groupId><artifactId>quint-maven-plugin</artifactId><version>%s</version>
                  <executions><execution><goals><goal>generate</goal><goal>report</goal></goals></execution></executions>
                  <configuration><packageName>acme</packageName>%s</configuration>
                </plugin>
                """.formatted(VERSION, configuration));
    }

    static TimedProject createReservation() {
        return createWithPlugin("reservation", "")
                .withTests("Store", "ReservationAdapter")
                .withReservationSpec();
    }

    static TimedProject createRecording() {
        return createWithPlugin("recording", "")
                .withTests("Store", "ReservationAdapter", "RecordedTest")
                .withReservationSpec();
    }

    /** A copy of one of the examples, with its own POM. */
    static TimedProject copyExample(String name) {
        return new TimedProject("example-" + name, "", "").withFiles("", Path.of("../spec-examples", name));
    }

    /** Copies the generated tests of the last build to a project without the plugin: a lower bound on overhead. */
    TimedProject createTestsOnlyCopy() {
        TimedProject copy = new TimedProject(root.getFileName() + "-tests", RUNTIME, "");
        ProjectLayout.listFiles(copy.root.resolve("src/test"))
                .forEach(file -> file.toFile().delete());
        return copy.withFiles("src/test/java", root.resolve("src/test/java"))
                .withFiles("src/test/java", root.resolve("target/generated-test-sources/quint"))
                .withFiles("src/test/resources/quint-traces", root.resolve("target/test-classes/quint-traces"));
    }

    private TimedProject withFiles(String directory, Path source) {
        for (Path file : ProjectLayout.listFiles(source)) {
            if (!file.startsWith(source.resolve("target"))) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    AtomicFiles.copy(bytes, root.resolve(directory).resolve(source.relativize(file)));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return this;
    }

    private static String formatDependency(String group, String artifact, String version) {
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency>"
                .formatted(group, artifact, version);
    }

    private TimedProject withTests(String... classes) {
        for (String name : classes) {
            writeFile(
                    "src/test/java/acme/" + name + ".java",
                    TestProject.readText(Path.of("src/test/resources/bench/maven", name + ".java")));
        }
        return this;
    }

    private TimedProject withReservationSpec() {
        return writeFile(
                "src/test/quint/reservation.qnt",
                TestProject.readText(Path.of("../spec-examples/reservation/src/test/quint/reservation.qnt")));
    }

    TimedProject writeFile(String path, String text) {
        AtomicFiles.write(root.resolve(path), text.getBytes(UTF_8));
        return this;
    }

    TimedProject deleteFile(String path) {
        root.resolve(path).toFile().delete();
        return this;
    }

    TimedProject editJava() {
        return writeFile(
                "src/main/java/acme/Edited.java", "package acme;\nclass Edited { int edits = " + editCount++ + "; }\n");
    }

    /** Returns the seconds of a successful build, with the download of repository prefix files disabled. */
    double timeMaven(String arguments) {
        return timeCommand(
                List.of(("mvn -B -Daether.remoteRepositoryFilter.prefixes=false " + arguments).split(" ", -1)));
    }

    double timeCommand(List<String> commandLine) {
        ProcessResult result = ProcessResult.run(root, commandLine);
        if (!result.output().contains("no tests matched")) {
            assertThat(result.exitCode()).as(result::output).isZero();
        }
        return result.seconds();
    }

    /** Returns the total seconds of Quint's typecheck, test and run, with the plugin's default seed and counts. */
    double timeQuintCommands(String file, String main, List<String> runOptions) {
        String common = "--backend=typescript --seed=1 --max-samples=100 --main=" + main;
        List<String> run = new ArrayList<>(List.of(
                "run",
                file,
                "--mbt",
                "--n-traces=20",
                "--max-steps=20",
                "--out-itf=traces/{seq}.itf.json",
                "--verbosity=1"));
        run.addAll(List.of(common.split(" ", -1)));
        run.addAll(runOptions);
        List<String> test = new ArrayList<>(List.of("test", file));
        test.addAll(List.of(common.split(" ", -1)));
        writeFile("traces/0.itf.json", "");
        return timeCommand(ProcessResult.buildQuintCommand(List.of("typecheck", file)))
                + timeCommand(ProcessResult.buildQuintCommand(test))
                + timeCommand(ProcessResult.buildQuintCommand(run));
    }

    private static String formatPom(String dependencies, String plugin) {
        return """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>acme</groupId><artifactId>bench</artifactId><version>1</version>
                  <properties>
                    <maven.compiler.release>25</maven.compiler.release>
                    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                  </properties>
                  <dependencies>%s</dependencies>
                  <build><plugins>
                    %s
                  </plugins></build>
                </project>
                """.formatted(dependencies, plugin);
    }
}
