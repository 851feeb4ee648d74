package dev.quintmbt.pipeline.goal;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.mutation.MutantStatus;
import dev.quintmbt.core.mutation.Mutation;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.StepView;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.pipeline.check.MutationResult;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The goal {@code mutate}. */
public final class MutateGoal {
    private MutateGoal() {}

    /** @throws SpecException if an unmutated spec fails, or its mutation score is below {@code threshold} */
    public static void run(BuildContext context, List<BuildPlan> plans, int threshold) {
        List<String> errors = new ArrayList<>();
        boolean hasModel = false;
        for (CompilationUnit unit :
                plans.stream().flatMap(plan -> plan.units().stream()).toList()) {
            for (SpecContext spec : context.discoverSpecs(unit).getSpecs()) {
                if (spec.hasStep() && unit.isSelected(spec.name())) {
                    hasModel = true;
                    int score = mutateSpec(context, unit, spec.withoutReplay()).computeScore();
                    if (score < threshold) {
                        errors.add("Spec " + spec.name() + " detects " + score
                                + "% of its mutants, and the threshold is " + threshold
                                + "%. Add invariants or tests that the survivors break.");
                    }
                }
            }
        }
        SpecException.throwIfAny(
                hasModel ? errors : List.of("There is nothing to mutate: no selected spec has actions init and step."));
    }

    private static MutationResult mutateSpec(BuildContext context, CompilationUnit unit, SpecContext spec) {
        Summary summary = context.checkSpec(unit, spec, TraceListener.NONE).buildSummary();
        if (summary.failure() != null) {
            throw new SpecException("Spec " + spec.name() + " must pass before it is mutated.\n" + summary.failure());
        }
        Model model = spec.model();
        Map<Mutation, MutantStatus> statuses =
                context.checkMutants(unit, spec, summary.search().complete());
        TransitionReplayer replayer = spec.getReplayer();
        List<MutationResult.Survivor> survivors = new ArrayList<>();
        statuses.forEach((mutation, status) -> {
            if (status instanceof MutantStatus.Survived survived) {
                List<Step> steps = replayer.getConverter().toSteps(survived.transitions());
                survivors.add(new MutationResult.Survivor(
                        mutation.description(),
                        model.sourceMap().findLocation(mutation.site()),
                        survived.detail(),
                        StepView.of(steps)));
                context.getLog()
                        .warn(model.sourceMap().formatDiagnostic(mutation.site(), "Survivor: " + mutation.description())
                                + "\n  After: "
                                + Strings.abbreviate(
                                        steps.stream().map(Step::formatLabel).collect(joining(", ")), 400) + "\n  "
                                + survived.detail());
            } else if (status instanceof MutantStatus.Undecided) {
                context.getLog()
                        .info(model.sourceMap().findLocation(mutation.site()) + ": Undecided: "
                                + mutation.description());
            }
        });
        ToIntFunction<Class<?>> countByStatus = kind ->
                (int) statuses.values().stream().filter(kind::isInstance).count();
        MutationResult result = new MutationResult(
                MutationResult.hashSources(model.sourceMap().sources().texts()),
                countByStatus.applyAsInt(MutantStatus.Killed.class),
                countByStatus.applyAsInt(MutantStatus.Equivalent.class),
                countByStatus.applyAsInt(MutantStatus.Undecided.class),
                survivors);
        AtomicFiles.write(
                context.getProject().getSpecOutputDirectory(spec.name()).resolve(MutationResult.FILE),
                Json.toPrettyBytes(result));
        context.getLog()
                .info(spec.name() + ": " + Strings.formatCount(statuses.size(), "mutant") + ": " + result.caught()
                        + " caught, " + survivors.size() + " survived, " + result.equivalent() + " equivalent, "
                        + result.undecided() + " undecided (" + result.computeScore() + "%)");
        return result;
    }
}
