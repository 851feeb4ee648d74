package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.cache.BuiltUnit;
import dev.quintmbt.pipeline.cache.StaleOutputCleaner;
import dev.quintmbt.pipeline.cache.UnitOutput;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import java.util.ArrayList;
import java.util.List;

/** The goal {@code check}: checks the specs without updating the traces and sources of {@code generate}. */
public final class CheckGoal {
    private CheckGoal() {}

    /** @throws dev.quintmbt.core.SpecException listing all failures */
    public static void run(BuildContext context, List<BuildPlan> plans) {
        List<String> errors = new ArrayList<>();
        List<BuiltUnit> builtUnits = new ArrayList<>();
        for (BuildPlan plan : plans) {
            List<BuiltUnit> units = checkUnits(context, plan.units());
            errors.addAll(BuildPlanValidator.findErrors(plan, units, context.getLog()));
            builtUnits.addAll(units);
        }
        List<CompilationUnit> configured =
                plans.stream().flatMap(plan -> plan.units().stream()).toList();
        if (configured.stream().noneMatch(CompilationUnit::skip)) {
            UncheckedDeclarations unchecked = new UncheckedDeclarations(List.copyOf(builtUnits));
            List<BuiltUnit> units = checkUnits(context, unchecked.planUnits(configured));
            units.forEach(unit -> errors.addAll(unit.listFailures()));
            errors.addAll(unchecked.findErrors());
            builtUnits.addAll(units);
        }
        List<BuiltSpec> specs =
                builtUnits.stream().flatMap(unit -> unit.specs().stream()).toList();
        SpecException.throwIfAny(errors);
        SpecException.throwIfAny(BuildPlanValidator.findNameCollisions(specs));
        SpecException.throwIfAny(specs.isEmpty() ? List.of() : BuildPlanValidator.findUnknownNames(plans, specs));
    }

    private static List<BuiltUnit> checkUnits(BuildContext context, List<CompilationUnit> units) {
        ProjectLayout project = context.getProject();
        List<BuiltUnit> builtUnits = new ArrayList<>();
        for (CompilationUnit unit : units) {
            if (unit.skip()) {
                context.getLog().info("Skipped " + unit.file() + ", as the setting skip asks.");
                continue;
            }
            context.getLog().info("Checking " + unit.getLabel());
            UnitOutput output = new UnitBuilder(context, unit, false).build(null);
            output.unit()
                    .specs()
                    .forEach(spec -> StaleOutputCleaner.delete(
                            project.getSpecOutputDirectory(spec.name()).resolve(OutputLayout.COUNTEREXAMPLE),
                            project.target()));
            if (output.unit().failure() != null) {
                deleteSummaries(project, unit);
            }
            output.writeTo(project);
            builtUnits.add(output.unit());
        }
        return builtUnits;
    }

    /** Deletes the summaries of an earlier check of {@code unit}, which would claim that its specs pass. */
    private static void deleteSummaries(ProjectLayout project, CompilationUnit unit) {
        ProjectLayout.listFiles(project.getQuintDirectory()).stream()
                .filter(file -> file.endsWith(OutputLayout.SUMMARY))
                .filter(file -> Json.read(file, Summary.class)
                        .filter(summary -> summary.file().equals(unit.file()))
                        .isPresent())
                .forEach(file -> StaleOutputCleaner.delete(file, project.target()));
    }
}
