package dev.quintmbt.pipeline.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a main class in a new JVM, with this JVM's class path and the test classes of a project. */
public final class ForkedJvm {
    private ForkedJvm() {}

    /**
     * Returns the process's output; empty if it was killed after {@code timeout}.
     *
     * @param includesEntry selects the entries of this JVM's class path
     * @param arguments JVM options, the main class and its arguments
     */
    public static Optional<String> runMain(
            TestProject project, Predicate<String> includesEntry, Duration timeout, String... arguments)
            throws IOException, InterruptedException {
        String classPath = Stream.concat(
                        Stream.of(project.layout.testClasses().toString()),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .filter(includesEntry))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(project.layout.target(), "jvm", ".log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("CLASSPATH", classPath);
        Process process = builder.start();
        try {
            return process.waitFor(timeout) ? Optional.of(Files.readString(log).replace("\r", "")) : Optional.empty();
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }
}
