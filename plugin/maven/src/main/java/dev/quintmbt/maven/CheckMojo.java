package dev.quintmbt.maven;

import dev.quintmbt.pipeline.goal.CheckGoal;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Checks each spec without generating Java, for a design that has no code yet. */
@Mojo(name = "check", threadSafe = true)
public final class CheckMojo extends AbstractSpecMojo {
    @Inject
    public CheckMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        module.runWithContext(context -> CheckGoal.run(context, module.createPlans()));
    }
}
