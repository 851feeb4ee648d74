package dev.quintmbt.pipeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The result of a child process. {@code output} merges stdout and stderr. */
public record ProcessResult(int exitCode, String output, double seconds) {
    /** The compiled sources of the Quint package that the plugin is built from. */
    public static final Path QUINT_DIRECTORY = Repository.resolve("plugin/node_modules/@informalsystems/quint/dist/src")
            .toAbsolutePath()
            .normalize();

    public static ProcessResult run(ProcessBuilder builder) {
        long start = System.nanoTime();
        try {
            Process process = builder.redirectErrorStream(true).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new ProcessResult(process.onExit().join().exitValue(), output, (System.nanoTime() - start) / 1e9);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ProcessResult run(Path directory, List<String> command) {
        return run(new ProcessBuilder(command).directory(directory.toFile()));
    }

    /** Returns the command that runs the Quint CLI with {@code arguments}. */
    public static List<String> buildQuintCommand(List<String> arguments) {
        return Stream.concat(Stream.of("node", QUINT_DIRECTORY.resolve("cli.js").toString()), arguments.stream())
                .toList();
    }

    /** Returns the command that starts a JVM with the current class path and {@code arguments}. */
    public static List<String> buildJavaCommand(List<String> arguments) {
        return Stream.concat(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-cp",
                                System.getProperty("java.class.path")),
                        arguments.stream())
                .toList();
    }

    /** Returns group 1 of the last match of {@code pattern} in {@code output}. */
    public String findLastMatch(String pattern) {
        return Pattern.compile(pattern)
                .matcher(output)
                .results()
                .reduce((first, second) -> second)
                .orElseThrow(() -> new AssertionError("No " + pattern + " in:\n" + output))
                .group(1);
    }

    public double findLastNumber(String pattern) {
        return Double.parseDouble(findLastMatch(pattern).replace(",", ""));
    }
}
