package dev.quintmbt.pipeline.goal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.action.StateField;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.obligation.ObligationIndex;
import dev.quintmbt.core.store.AdapterDescriptor;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.TraceArchive;
import dev.quintmbt.core.trace.ItfWriter;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import dev.quintmbt.pipeline.cache.CacheKey;
import dev.quintmbt.pipeline.cache.OutputFile;
import dev.quintmbt.pipeline.cache.UnitOutput;
import dev.quintmbt.pipeline.check.CheckResult;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.codegen.JavaModel;
import dev.quintmbt.pipeline.codegen.JavaSource;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.plan.SpecDiscoverer;
import dev.quintmbt.pipeline.settings.JavaSettings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.CoverageData;
import dev.quintmbt.pipeline.suite.TraceListener;
import dev.quintmbt.quint.bridge.LoadedSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds one compilation unit in memory. */
final class UnitBuilder {
    private final BuildContext context;
    private final CompilationUnit unit;
    private final boolean generatesOutput;
    private final Map<String, OutputFile> outputs = new TreeMap<>();
    private final Map<String, JavaSource> sharedSources = new TreeMap<>();

    /** @param generatesOutput false to check the specs without generating sources and traces */
    UnitBuilder(BuildContext context, CompilationUnit unit, boolean generatesOutput) {
        this.context = context;
        this.unit = unit;
        this.generatesOutput = generatesOutput;
    }

    /** @param key null if the result must not be cached */
    UnitOutput build(@Nullable CacheKey key) {
        try {
            LoadedSpec loaded = context.loadSpec(unit);
            SpecDiscoverer discoverer = context.discoverSpecs(unit);
            List<BuiltSpec> specs =
                    discoverer.getSpecs().stream().map(this::build).toList();
            Map<String, String> checksums = new TreeMap<>();
            outputs.forEach((path, file) -> checksums.put(path, file.getChecksum()));
            boolean passed = specs.stream()
                    .allMatch(spec -> spec.summary() == null || spec.summary().failure() == null);
            BuiltUnit built = new BuiltUnit(
                    passed ? key : null,
                    loaded.hashes(),
                    checksums,
                    specs,
                    discoverer.findCoverage(),
                    discoverer.getLibraries(),
                    null);
            return new UnitOutput(built, outputs);
        } catch (SpecException e) {
            return new UnitOutput(
                    BuiltUnit.ofFailure("Cannot check " + unit.getLabel() + ".\n" + e.getMessage()), Map.of());
        }
    }

    private BuiltSpec build(SpecContext discovered) {
        SpecContext spec = generatesOutput ? discovered : discovered.withoutReplay();
        boolean hasJava =
                spec.model().hasStateMachine() && spec.settings().java().output() != JavaSettings.Output.NOTHING;
        AsyncSourceGenerator generator = hasJava ? new AsyncSourceGenerator(spec, context.getExecutor()) : null;
        CheckResult result = unit.isSelected(spec.name())
                ? context.checkSpec(unit, spec, generator == null ? TraceListener.NONE : generator::addTrace)
                : null;
        JavaModel javaModel = null;
        TestIndex tests = new TestIndex(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new ArrayList<>());
        try {
            if (generator != null) {
                javaModel = generator.awaitModel();
                emitSource(generator.awaitSpecClass());
                javaModel.generateSharedClass().ifPresent(this::emitSharedSource);
                emitFile(spec, ModelSerializer.FILE, ModelSerializer.write(spec.model()));
                if (result != null && !result.getTraceKinds().isEmpty()) {
                    emitTests(spec, generator, result, tests);
                }
            }
        } catch (SpecException e) {
            if (result == null) {
                throw e;
            }
            result.addError(e);
        }
        return new BuiltSpec(
                spec.name(),
                "module " + spec.getModelOptions().main() + " of " + spec.file(),
                result == null ? null : emitSummary(spec, result),
                javaModel == null ? null : javaModel.getRequiredClassName(),
                spec.settings().java().baseClass() != null,
                tests.classes(),
                tests.generativeClasses(),
                result == null ? Map.of() : result.getTraceKinds(),
                tests.checksums(),
                tests.inOtherShards(),
                javaModel == null
                        ? null
                        : AdapterDescriptor.of(
                                spec.getLabeler(),
                                javaModel.usesBigIntegers(),
                                spec.settings().java().refusals()),
                javaModel == null
                        ? List.of()
                        : spec.getSignature().fields().stream()
                                .map(StateField::name)
                                .toList());
    }

    private record TestIndex(
            Map<String, String> classes,
            Map<String, String> generativeClasses,
            Map<String, String> checksums,
            List<String> inOtherShards) {}

    private void emitTests(SpecContext spec, AsyncSourceGenerator generator, CheckResult result, TestIndex tests) {
        Set<String> ids = result.getTraceKinds().keySet();
        // Await all tests first, so that a trace with no Java representation leaves no partial suite.
        ids.forEach(generator::awaitTestFiles);
        emitFile(spec, ObligationIndex.FILE, Json.toCompactBytes(result.getObligationIndex()));
        generator.awaitModel().generateGenerativeTests().forEach((id, source) -> {
            emitSource(source);
            tests.generativeClasses().put(id, source.className());
        });
        generator.awaitModel().generateTracesClass().ifPresent(this::emitSource);
        Map<String, byte[]> packed = new TreeMap<>();
        for (String id : ids) {
            AsyncSourceGenerator.TestFiles test = generator.awaitTestFiles(id);
            if (spec.settings()
                    .java()
                    .shard()
                    .containsTrace(spec.name(), tests.classes().size())) {
                emitSource(test.source());
            } else {
                tests.inOtherShards().add(id);
            }
            if (test.itfFile() != null) {
                emitFile(spec, OutputLayout.getTracePath(id), test.itfFile());
            }
            packed.put(id, test.packed());
            tests.classes().put(id, test.source().className());
            tests.checksums().put(id, Digest.of(test.packed()));
        }
        emitFile(spec, TraceArchive.FILE, TraceArchive.toBytes(packed));
        generator.describeOmittedItfFiles().ifPresent(context.getLog()::info);
    }

    private Summary emitSummary(SpecContext spec, CheckResult result) {
        if (generatesOutput) {
            emitFile(spec, CoverageData.FILE, Json.toCompactBytes(result.buildCoverageData()));
        }
        result.getCounterexample().ifPresent(trace -> {
            emitFile(spec, OutputLayout.COUNTEREXAMPLE, OutputFile.read(() -> ItfWriter.openStream(trace)));
            ProjectLayout project = context.getProject();
            result.setCounterexampleFile(project.relativize(
                    project.getSpecOutputDirectory(spec.name()).resolve(OutputLayout.COUNTEREXAMPLE)));
            if (generatesOutput) {
                // ITF has no types, so the report takes them from the model.
                emitFile(spec, ModelSerializer.FILE, ModelSerializer.write(spec.model()));
            }
        });
        Summary summary = result.buildSummary();
        emitFile(spec, OutputLayout.SUMMARY, Json.toPrettyBytes(summary));
        summary.print(context.getLog());
        return summary;
    }

    private void emitSharedSource(JavaSource source) {
        if (!sharedSources.computeIfAbsent(source.className(), _ -> source).equals(source)) {
            throw new SpecException(BuildPlanValidator.formatSourceCollision(source.getRelativePath()));
        }
        emitSource(source);
    }

    private void emitSource(JavaSource source) {
        outputs.put(
                ProjectLayout.SOURCES_DIRECTORY + source.getRelativePath(),
                OutputFile.of(source.text().getBytes(UTF_8)));
    }

    private void emitFile(SpecContext spec, String file, byte[] bytes) {
        emitFile(spec, file, OutputFile.of(bytes));
    }

    private void emitFile(SpecContext spec, String path, OutputFile file) {
        outputs.put(ProjectLayout.QUINT_DIRECTORY + spec.name() + "/" + path, file);
    }
}
