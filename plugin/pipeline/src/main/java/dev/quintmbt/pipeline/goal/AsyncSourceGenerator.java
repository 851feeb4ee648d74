package dev.quintmbt.pipeline.goal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.trace.BinaryTraceWriter;
import dev.quintmbt.core.trace.ItfWriter;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.cache.OutputFile;
import dev.quintmbt.pipeline.codegen.JavaModel;
import dev.quintmbt.pipeline.codegen.JavaSource;
import dev.quintmbt.pipeline.settings.JavaSettings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Generates a spec's Java sources concurrently with its check. Errors are thrown when a result is awaited. */
final class AsyncSourceGenerator {
    /** About 5 MB of ITF, which repeats the whole state in each step. */
    private static final int MAX_ITF_VALUES = 250_000;

    private final SpecContext spec;
    private final OrderedExecutor executor;
    private final Future<JavaModel> model;
    private final Future<JavaSource> specClass;
    private final Map<String, Future<TestFiles>> tests = new HashMap<>();

    /** @param itfFile null if the trace is too large to be written as ITF unasked */
    @SuppressWarnings("ArrayRecordComponent")
    record TestFiles(JavaSource source, @Nullable OutputFile itfFile, byte[] packed) {}

    AsyncSourceGenerator(SpecContext spec, OrderedExecutor executor) {
        this.spec = spec;
        this.executor = executor;
        this.model = executor.submit(spec::createJavaModel);
        this.specClass = executor.submit(() -> awaitModel().generateSpecClass());
    }

    void addTrace(String id, TraceKind kind, Trace originalTrace) {
        tests.put(id, executor.submit(() -> {
            // A directed trace can exceed maxSteps, so a value that overflows its Java type must not fail the build.
            Trace trace = kind == TraceKind.DIRECTED ? awaitModel().truncateAtOverflow(originalTrace) : originalTrace;
            boolean writesItf = spec.settings().java().itfFiles() == JavaSettings.ItfFiles.ALL
                    || !trace.hasMoreValuesThan(MAX_ITF_VALUES);
            return new TestFiles(
                    awaitModel().generateTestClass(id, trace),
                    writesItf ? OutputFile.read(() -> ItfWriter.openStream(trace)) : null,
                    BinaryTraceWriter.encode(trace));
        }));
    }

    /** @throws dev.quintmbt.core.SpecException if a type of the spec has no Java representation */
    JavaModel awaitModel() {
        return OrderedExecutor.await(model);
    }

    JavaSource awaitSpecClass() {
        return OrderedExecutor.await(specClass);
    }

    TestFiles awaitTestFiles(String id) {
        return OrderedExecutor.await(requireNonNull(tests.get(id)));
    }

    /** Returns a notice if some traces have no ITF file. */
    Optional<String> describeOmittedItfFiles() {
        long omittedCount = tests.keySet().stream()
                .filter(id -> awaitTestFiles(id).itfFile() == null)
                .count();
        return omittedCount == 0
                ? Optional.empty()
                : Optional.of(
                        spec.name() + ": no ITF file was written for " + Strings.formatCount(omittedCount, "trace")
                                + " of over " + Strings.formatCount(MAX_ITF_VALUES, "value")
                                + ". To write them, set itf to all.");
    }
}
