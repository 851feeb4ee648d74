package dev.quintmbt.maven;

import dev.quintmbt.pipeline.goal.ScaffoldGoal;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Writes a compiling skeleton for each adapter that does not exist yet. It never overwrites a file. */
@Mojo(name = "scaffold", threadSafe = true)
public final class ScaffoldMojo extends AbstractSpecMojo {
    @Inject
    public ScaffoldMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        module.runWithContext(context -> ScaffoldGoal.run(context, module.createPlans()));
    }
}
