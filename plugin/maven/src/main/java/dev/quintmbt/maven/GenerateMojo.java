package dev.quintmbt.maven;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.pipeline.cache.InputSnapshot;
import dev.quintmbt.pipeline.goal.AdapterLocator;
import dev.quintmbt.pipeline.goal.BuildContext;
import dev.quintmbt.pipeline.goal.CheckGoal;
import dev.quintmbt.pipeline.goal.GenerateGoal;
import dev.quintmbt.pipeline.goal.GeneratedSpec;
import dev.quintmbt.pipeline.plan.BuildPlan;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.PlexusContainer;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Checks each spec, stores its traces, and generates its Java types and a JUnit test for each trace. */
@Mojo(
        name = "generate",
        defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES,
        requiresDependencyCollection = ResolutionScope.TEST,
        threadSafe = true)
public final class GenerateMojo extends AbstractSpecMojo {
    private final PlexusContainer container;
    private final ToolchainManager toolchains;
    private @Nullable Toolchain buildToolchain;

    @Inject
    public GenerateMojo(RepositorySystem repositories, PlexusContainer container, ToolchainManager toolchains) {
        super(repositories);
        this.container = container;
        this.toolchains = toolchains;
    }

    @Override
    void prepareGoal(MavenModule module) {
        buildToolchain =
                toolchains.getToolchainFromBuildContext("jdk", module.getPom().session());
    }

    @Override
    void runGoal(MavenModule module) {
        if (module.getPom().skipsTestCompilation()) {
            module.info("Skipped: maven.test.skip is true.");
            return;
        }
        List<BuildPlan> plans = module.createPlans();
        module.runWithContext(context -> {
            if (module.hasPomPackaging()) {
                CheckGoal.run(context, plans);
            } else {
                generateTests(module, context, plans);
            }
        });
    }

    private void generateTests(MavenModule module, BuildContext context, List<BuildPlan> plans) {
        if (module.markGenerated()) {
            GenerateGoal.deletePreviousResults(context.getProject());
            module.reportOnFailure();
        }
        List<GeneratedSpec> specs = plans.stream()
                .flatMap(plan -> new GenerateGoal(context, module.createSharedCache())
                        .run(plan, module.listGenerateExecutionIds(plan)).stream())
                .toList();
        module.addGeneratedTests(specs);
        List<String> errors = new ArrayList<>(module.createValidator().findErrors(specs));
        errors.addAll(new ToolchainValidator(module.getPom(), toolchains, buildToolchain).findErrors(specs));
        SpecException.throwIfAny(errors);
        SpecException.throwIfAny(BuildCacheCheck.findErrors(
                container, module.getPom(), context.getProject(), InputSnapshot.listSpecFiles(context.getProject())));
        List<String> missingAdapters = AdapterLocator.findMissing(context.getProject(), specs);
        // The adapter may come from another plugin or a dependency, which only the compiler can determine.
        if (module.getPom().hasOtherClassSources()
                || specs.stream().anyMatch(GeneratedSpec::needsClassOfOtherPackage)) {
            module.logOnCompileFailure(missingAdapters);
        } else {
            SpecException.throwIfAny(missingAdapters);
        }
    }
}
