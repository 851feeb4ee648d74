package dev.quintmbt.pipeline.goal;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.core.store.ReplayDescriptor;
import dev.quintmbt.pipeline.PluginVersion;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import dev.quintmbt.pipeline.cache.CacheKey;
import dev.quintmbt.pipeline.cache.InputSnapshot;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.cache.SharedCache;
import dev.quintmbt.pipeline.cache.StaleOutputCleaner;
import dev.quintmbt.pipeline.cache.UnitOutput;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.plan.PinnedTraceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The goal {@code generate}: brings one execution's traces and sources up to date. */
public final class GenerateGoal {
    private final BuildContext context;
    private final ProjectLayout project;
    private final SharedCache sharedCache;

    public GenerateGoal(BuildContext context, SharedCache sharedCache) {
        this.context = context;
        this.project = context.getProject();
        this.sharedCache = sharedCache;
    }

    /**
     * @param executions the ids of all the module's executions of this goal, in the order in which they run
     * @return the specs of this execution for which Java was generated
     * @throws dev.quintmbt.core.SpecException listing all failures
     */
    public List<GeneratedSpec> run(BuildPlan plan, List<String> executions) {
        return GeneratedSpec.of(updateOutputs(plan, executions));
    }

    /** Deletes the results and the report of the previous build. Call it once in a build, since tests run only once. */
    public static void deletePreviousResults(ProjectLayout project) {
        new StaleOutputCleaner(project).deletePreviousResults();
    }

    private List<BuiltUnit> updateOutputs(BuildPlan plan, List<String> executions) {
        List<CompilationUnit> units = canSkipGeneration(plan) ? List.of() : plan.units();

        if (!units.isEmpty() && !Manifest.exists(project) && !sharedCache.mightContain(units.get(0))) {
            context.startQuint(units.get(0));
        }

        Manifest manifest = Manifest.read(project);
        Set<String> previousOutputs = listOutputs(manifest);
        StaleOutputCleaner cleaner = new StaleOutputCleaner(project);
        manifest.executions().keySet().retainAll(executions);

        Map<String, BuiltUnit> previous = manifest.executions().getOrDefault(plan.id(), Map.of());
        Map<String, BuiltUnit> builtUnits = new LinkedHashMap<>();
        buildUnits(units, previous, builtUnits);
        if (builtUnits.isEmpty()) {
            context.getLog().info("Skipped, as the setting skip asks.");
            if (previousOutputs.isEmpty()) {
                return List.of();
            }
        }

        manifest.executions().put(plan.id(), builtUnits);
        // The manifest entries of later executions are stale until those executions run.
        boolean isLastExecution = plan.id().equals(executions.getLast());
        List<String> planErrors = new ArrayList<>();
        if (isLastExecution && !plan.skipsAll()) {
            UncheckedDeclarations unchecked = new UncheckedDeclarations(manifest.listConfiguredUnits());
            buildUnits(unchecked.planUnits(units), previous, builtUnits);
            planErrors.addAll(unchecked.findErrors());
        }
        builtUnits.values().stream()
                .flatMap(unit -> unit.specs().stream())
                .forEach(spec -> writeReplayDescriptor(spec, plan));
        cleaner.deleteStaleOutputs(previousOutputs, listOutputs(manifest));
        manifest.write(project);
        InputSnapshot.write(project, plan, manifest, plan.id().equals(executions.getFirst()));

        List<String> errors = BuildPlanValidator.findErrors(plan, builtUnits.values(), context.getLog());
        errors.addAll(planErrors);
        if (!errors.isEmpty()) {
            errors.add("Report: " + project.relativize(project.getReportFile()));
        }
        SpecException.throwIfAny(errors);
        if (isLastExecution) {
            SpecException.throwIfAny(BuildPlanValidator.findNameCollisions(manifest.listSpecs()));
            SpecException.throwIfAny(BuildPlanValidator.findSourceCollisions(manifest.executions().values().stream()
                    .flatMap(execution -> execution.values().stream())
                    .toList()));
            SpecException.throwIfAny(
                    builtUnits.isEmpty()
                            ? List.of()
                            : BuildPlanValidator.findOrphanedPins(project, plan, manifest.listSpecs()));
            SpecException.throwIfAny(
                    builtUnits.isEmpty()
                            ? List.of()
                            : BuildPlanValidator.findUnknownNames(List.of(plan), manifest.listSpecs()));
        }
        return List.copyOf(builtUnits.values());
    }

    /** A skipped build must still generate the types that existing adapters compile against. */
    private boolean canSkipGeneration(BuildPlan plan) {
        return plan.skipsAll() && (plan.units().isEmpty() || !AdapterLocator.hasAnyAdapter(project));
    }

    private void buildUnits(
            List<CompilationUnit> units, Map<String, BuiltUnit> previous, Map<String, BuiltUnit> builtUnits) {
        Map<Path, String> pinFingerprints = new HashMap<>();
        for (CompilationUnit unit : units) {
            CacheKey key = new CacheKey(
                    PluginVersion.FINGERPRINT,
                    unit.serializeSettings(),
                    pinFingerprints.computeIfAbsent(
                            unit.specDirectory(),
                            directory -> PinnedTraceFiles.computeFingerprint(project, directory)));
            builtUnits.put(unit.id(), buildUnit(unit, key, previous.get(unit.id())));
        }
    }

    private BuiltUnit buildUnit(CompilationUnit unit, CacheKey key, @Nullable BuiltUnit previous) {
        Optional<String> staleReason = previous == null
                ? Optional.empty()
                : previous.findStaleReason(key, project).or(() -> findAdapterChange(previous));
        if (previous != null && staleReason.isEmpty()) {
            previous.logReuse(unit, "", context.getLog());
            return previous;
        }
        Optional<BuiltUnit> cached = sharedCache
                .restore(unit, key)
                .filter(built -> findAdapterChange(built).isEmpty());
        if (cached.isPresent()) {
            cached.get().logReuse(unit, ", from the cache in the local repository", context.getLog());
            return cached.get();
        }
        context.getLog()
                .info("Checking " + unit.getLabel()
                        + staleReason.map(reason -> " again, since " + reason).orElse(""));
        UnitOutput output = new UnitBuilder(context, unit, true).build(key);
        Future<UnitOutput> cacheWrite = OrderedExecutor.spawn("quint-cache", () -> {
            sharedCache.store(unit, output);
            return output;
        });
        output.writeTo(project);
        return OrderedExecutor.await(cacheWrite).unit();
    }

    private Optional<String> findAdapterChange(BuiltUnit unit) {
        return unit.coverage().adapterLookups().entrySet().stream()
                .filter(lookup -> AdapterLocator.hasAdapter(project, lookup.getKey()) != lookup.getValue())
                .map(lookup ->
                        "the adapter of " + lookup.getKey() + " was " + (lookup.getValue() ? "removed" : "added"))
                .findFirst();
    }

    private void writeReplayDescriptor(BuiltSpec spec, BuildPlan plan) {
        if (spec.adapter() != null) {
            Path directory = project.getSpecOutputDirectory(spec.name());
            Path classpathDirectory =
                    project.testClasses().resolve(OutputLayout.RESOURCE_ROOT).resolve(spec.name());
            AtomicFiles.write(
                    directory.resolve(ReplayDescriptor.FILE),
                    Json.toCompactBytes(new ReplayDescriptor(
                            ProjectLayout.relativize(classpathDirectory, directory),
                            project.relativize(project.getReportFile()),
                            project.invocation().hasSiblings() ? project.name() : "",
                            project.invocation().profiles(),
                            plan.options(),
                            project.invocation().properties(),
                            requireNonNull(spec.adapterDescriptor()))));
        }
    }

    private static Set<String> listOutputs(Manifest manifest) {
        Set<String> outputs = new HashSet<>(manifest.listOutputs());
        manifest.listSpecs().stream()
                .filter(spec -> spec.adapter() != null)
                .forEach(
                        spec -> outputs.add(ProjectLayout.QUINT_DIRECTORY + spec.name() + "/" + ReplayDescriptor.FILE));
        return outputs;
    }
}
