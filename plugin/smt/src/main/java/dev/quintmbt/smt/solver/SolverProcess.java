package dev.quintmbt.smt.solver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.io.ClassLocations;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Z3 in a child JVM, which a timeout can end. It is resolved and started by the first request. */
public final class SolverProcess implements SolverConnection, AutoCloseable {
    /** Resource limits end queries long before this, except in the few loops of Z3 that count no resources. */
    private static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofSeconds(30);

    private static final String DIRECTORY_PREFIX = "solver-";

    /** A solver needs its directory only to start, so an older one is no longer in use. */
    private static final Duration MAX_DIRECTORY_AGE = Duration.ofHours(1);

    private final Path cacheDirectory;
    private final Supplier<List<Path>> jars;
    private final Duration requestTimeout;
    private volatile @Nullable Child child;

    /** @param responses an empty element marks the end of the output */
    private record Child(
            Process process,
            Path directory,
            BufferedWriter requests,
            BlockingQueue<Optional<String>> responses,
            Future<String> standardError) {}

    /**
     * @param cacheDirectory the parent of the temporary directory that the native library is unpacked into
     * @param jars resolves {@link SolverJars#COORDINATES}
     */
    public SolverProcess(Path cacheDirectory, Supplier<List<Path>> jars) {
        this(cacheDirectory, jars, DEFAULT_REQUEST_TIMEOUT);
    }

    SolverProcess(Path cacheDirectory, Supplier<List<Path>> jars, Duration requestTimeout) {
        this.cacheDirectory = cacheDirectory;
        this.jars = jars;
        this.requestTimeout = requestTimeout;
    }

    @Override
    public @Nullable String sendCommands(String commands) {
        Child running = child;
        if (running == null) {
            running = startChild();
            child = running;
        }
        try {
            running.requests().write(commands + "\n");
            running.requests().flush();
        } catch (IOException _) {
            // The process has exited, which the end of its output reports below.
        }
        try {
            Optional<String> response = running.responses().poll(requestTimeout.toMillis(), TimeUnit.MILLISECONDS);
            if (response != null && response.isPresent()) {
                return response.get();
            }
            close();
            if (response == null) {
                return null;
            }
            throw new SpecException(
                    "The SMT solver's process ended unexpectedly. It may have run out of memory, or not run on this host:"
                            + " on Linux it needs glibc 2.34 and libstdc++ 12 or later.\n"
                            + Strings.abbreviate(
                                    OrderedExecutor.await(running.standardError())
                                            .strip(),
                                    600) + "\n" + SolverJars.FALLBACK_HINT);
        } catch (InterruptedException _) {
            close();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private Child startChild() {
        SolverJars.requireSupportedHost(System.getProperty("os.name"), System.getProperty("os.arch"));
        String classPath = Stream.concat(Stream.of(ClassLocations.find(SolverProcess.class)), jars.get().stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        try {
            deleteAbandonedDirectories();
            Path directory = Files.createTempDirectory(Files.createDirectories(cacheDirectory), DIRECTORY_PREFIX);
            ProcessBuilder builder = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    // The JVM logs warnings to standard output, which carries the responses.
                    "-Xlog:disable",
                    "-XX:+DisplayVMOutputToStderr",
                    // Z3 recurses over formulas on the calling thread's stack.
                    "-Xss256m",
                    "--enable-native-access=ALL-UNNAMED",
                    "-Djava.io.tmpdir=" + directory,
                    "-cp",
                    classPath,
                    // By name, since Z3 is not on this JVM's class path.
                    SolverProcess.class.getPackageName() + ".Z3Host");
            builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
            Process process = builder.start();
            BlockingQueue<Optional<String>> responses = new LinkedBlockingQueue<>();
            OrderedExecutor.newThread("quint-solver", () -> forwardLines(process, responses))
                    .start();
            return new Child(
                    process,
                    directory,
                    process.outputWriter(UTF_8),
                    responses,
                    OrderedExecutor.spawn(
                            "quint-solver-errors",
                            () -> new String(process.getErrorStream().readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new SpecException(
                    "The SMT solver's process did not start: " + e + "\n" + SolverJars.FALLBACK_HINT, e);
        }
    }

    /** Deletes the libraries that a killed build left, or that Windows kept locked when their process ended. */
    private void deleteAbandonedDirectories() {
        long cutoffMillis = System.currentTimeMillis() - MAX_DIRECTORY_AGE.toMillis();
        Stream.ofNullable(cacheDirectory.toFile().listFiles())
                .flatMap(Stream::of)
                .filter(file -> file.getName().startsWith(DIRECTORY_PREFIX) && file.lastModified() < cutoffMillis)
                .forEach(SolverProcess::deleteRecursively);
    }

    private static void forwardLines(Process process, BlockingQueue<Optional<String>> responses) {
        try (BufferedReader reader = process.inputReader(UTF_8)) {
            reader.lines().forEach(line -> responses.add(Optional.of(line)));
        } catch (IOException | UncheckedIOException _) {
            // Equivalent to the end of the output.
        }
        responses.add(Optional.empty());
    }

    /** Terminates the child process. May be called from any thread. */
    @Override
    public synchronized void close() {
        Child running = child;
        if (running == null) {
            return;
        }
        child = null;
        // Destroying through the handle leaves the streams open, so the remaining stderr can still be read.
        running.process().toHandle().destroyForcibly();
        try {
            // Windows cannot delete a library that is loaded.
            running.process().waitFor();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        deleteRecursively(running.directory().toFile());
    }

    private static void deleteRecursively(File file) {
        Stream.ofNullable(file.listFiles()).flatMap(Stream::of).forEach(SolverProcess::deleteRecursively);
        file.delete();
    }
}
