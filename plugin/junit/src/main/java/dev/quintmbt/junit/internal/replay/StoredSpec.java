package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.obligation.ObligationMatcher;
import dev.quintmbt.core.store.BuildInputs;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayDescriptor;
import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.ItfWriter;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.TransitionReplayer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the files that the plugin generated for one spec, and writes its replay results. */
public final class StoredSpec {
    private final String name;
    private final Class<?> resourceClass;
    private final Map<String, ReplayResult> firstFailures = new ConcurrentHashMap<>();
    private @Nullable Metadata metadata;
    private @Nullable Map<String, byte[]> traces;
    private @Nullable TransitionReplayer replayer;
    private @Nullable ObligationMatcher obligationMatcher;
    private @Nullable Set<String> unreadResults;
    private final Map<Boolean, TransitionMatcher> matchers = new HashMap<>();

    /** @param directory the spec's output directory; empty if the tests run from a jar */
    private record Metadata(
            ReplayDescriptor descriptor, Optional<Path> directory, String inputsDigest, Optional<String> changedFile) {}

    public StoredSpec(String name, Class<?> resourceClass) {
        this.name = name;
        this.resourceClass = resourceClass;
    }

    public String getName() {
        return name;
    }

    public ReplayDescriptor getDescriptor() {
        return loadMetadata().descriptor();
    }

    /** Loads the model lazily, since replaying a stored trace does not need it. */
    public synchronized TransitionReplayer getReplayer() {
        if (replayer == null) {
            requireUpToDate();
            byte[] json = readBytes(getResource(ModelSerializer.FILE));
            // Deserialization recurses to the depth of the terms, so it needs a thread with a large stack.
            Model model = OrderedExecutor.await(OrderedExecutor.spawn("quint-model", () -> ModelSerializer.read(json)));
            replayer = new TransitionReplayer(model);
        }
        return replayer;
    }

    /** Returns a shared matcher, since each compiles the step for every method. */
    public synchronized TransitionMatcher getMatcher(boolean allowsAnyArguments) {
        return matchers.computeIfAbsent(
                allowsAnyArguments, _ -> new TransitionMatcher(getReplayer(), allowsAnyArguments));
    }

    /** Returns the names of the result variables that have no meaning after concurrent calls. */
    public synchronized Set<String> getUnreadResults() {
        if (unreadResults == null) {
            unreadResults = getReplayer().getLabeler().getUnreadResultVariables().stream()
                    .map(Variable::name)
                    .collect(Collectors.toSet());
        }
        return unreadResults;
    }

    synchronized ObligationMatcher getObligationMatcher() {
        if (obligationMatcher == null) {
            ObligationIndex index = Json.read(readBytes(getResource(ObligationIndex.FILE)), ObligationIndex.class)
                    .orElseThrow(() -> createMissingError("The obligation index of spec " + name));
            obligationMatcher = new ObligationMatcher(
                    getReplayer().getModel(), getReplayer().getLabeler(), index);
        }
        return obligationMatcher;
    }

    /** Saves {@code trace} for the goal {@code pin}, and returns the line that says how to pin it. */
    public String saveFailure(String id, Trace trace, String headline) {
        writeFile(
                OutputLayout.getFailurePath(id),
                ItfWriter.write(trace.withMeta(Trace.DESCRIPTION, "Once failed: " + headline + ".")));
        return "\nKeep it as a regression test: " + getDescriptor().formatPinCommand(name, id) + "\n";
    }

    /** Does nothing if the tests run from a jar, or under PIT, where the results are those of a mutant. */
    public void writeFile(String path, byte[] bytes) {
        if (!TestJvm.isStartedByPit()) {
            loadMetadata().directory().ifPresent(directory -> AtomicFiles.write(directory.resolve(path), bytes));
        }
    }

    public String formatRerunAdvice(String testName) {
        return "Report: " + getDescriptor().report() + "\n" + getDescriptor().formatRerunHint(testName);
    }

    /** Throws if an input file changed after generation. An IDE runs the tests without Maven's staleness check. */
    public void requireUpToDate() {
        loadMetadata().changedFile().ifPresent(file -> {
            throw new IllegalStateException(
                    file + " has changed since the tests of spec " + name + " were generated. Run: mvn test-compile");
        });
    }

    public String getInputsDigest() {
        return loadMetadata().inputsDigest();
    }

    /** The test runner may run a failed test again, which must not erase the failure. */
    public void writeResult(String traceId, ReplayResult result) {
        ReplayResult failure = result.status().isFailure()
                ? firstFailures.computeIfAbsent(traceId, _ -> result)
                : firstFailures.get(traceId);
        ReplayResult stored = failure == null
                ? result
                : result.status() == ReplayResult.Status.PASSED
                        ? failure.withStatus(ReplayResult.Status.FLAKY)
                        : failure;
        writeFile(OutputLayout.getResultPath(traceId), Json.toCompactBytes(stored));
    }

    public synchronized Map<String, byte[]> getBinaryTraces() {
        if (traces == null) {
            try {
                traces = TraceArchive.read(readBytes(getResource(TraceArchive.FILE)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return traces;
    }

    public byte[] getBinaryTrace(String id) {
        byte[] trace = getBinaryTraces().get(id);
        if (trace == null) {
            throw createMissingError("The trace " + id + " of spec " + name);
        }
        return trace;
    }

    private synchronized Metadata loadMetadata() {
        if (metadata == null) {
            URL url = getResource(ReplayDescriptor.FILE);
            try {
                ReplayDescriptor descriptor = Json.read(readBytes(url), ReplayDescriptor.class)
                        .orElseThrow(() -> createMissingError("The descriptor of spec " + name));
                Optional<Path> directory = url.getProtocol().equals("file")
                        ? Optional.of(Path.of(url.toURI())
                                .resolveSibling(descriptor.outputDirectory())
                                .normalize())
                        : Optional.empty();
                Optional<Path> outputDirectory = directory.map(Path::getParent);
                Optional<BuildInputs> inputs = outputDirectory.flatMap(BuildInputs::read);
                metadata = new Metadata(
                        descriptor,
                        directory,
                        inputs.map(BuildInputs::digest).orElse(""),
                        inputs.flatMap(
                                buildInputs -> buildInputs.findChangedFile(outputDirectory.orElseThrow(), name)));
            } catch (URISyntaxException e) {
                throw new IllegalStateException(e);
            }
        }
        return metadata;
    }

    private static byte[] readBytes(URL url) {
        try (InputStream bytes = url.openStream()) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private URL getResource(String file) {
        String path = OutputLayout.RESOURCE_ROOT + "/" + name + "/" + file;
        URL url = resourceClass.getClassLoader().getResource(path);
        if (url == null) {
            throw createMissingError("The test resource " + path);
        }
        return url;
    }

    private static IllegalStateException createMissingError(String description) {
        return new IllegalStateException(description + " is missing. Run: mvn test-compile");
    }
}
