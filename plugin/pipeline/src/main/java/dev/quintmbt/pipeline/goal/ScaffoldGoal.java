package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.codegen.JavaSource;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** The goal {@code scaffold}: writes adapter skeletons. The spec must typecheck, but its checks are not run. */
public final class ScaffoldGoal {
    private ScaffoldGoal() {}

    public static void run(BuildContext context, List<BuildPlan> plans) {
        ProjectLayout project = context.getProject();
        boolean hasModel = false;
        for (CompilationUnit unit :
                plans.stream().flatMap(plan -> plan.units().stream()).toList()) {
            for (SpecContext spec : context.discoverSpecs(unit, _ -> true).getSpecs()) {
                if (!spec.model().hasStateMachine()
                        || !spec.settings().isReplayEnabled()
                        || !unit.isSelected(spec.name())) {
                    continue;
                }
                hasModel = true;
                spec.createJavaModel()
                        .getSkeletonGenerators()
                        .forEach((className, skeleton) -> context.getLog()
                                .info(AdapterLocator.findSourceFile(project, className)
                                        .map(file -> "Kept " + project.relativize(file))
                                        .orElseGet(() -> "Wrote "
                                                + project.relativize(createSourceFile(project, skeleton.get())))));
            }
        }
        if (!hasModel) {
            throw new SpecException(
                    "There is no adapter to write: no selected spec has an action init, a step or runs, and replay on.");
        }
    }

    private static Path createSourceFile(ProjectLayout project, JavaSource source) {
        Path file = project.testSources().get(0).resolve(source.getRelativePath());
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, source.text(), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file + " (" + e + ")", e);
        }
    }
}
