package dev.quintmbt.maven;

import dev.quintmbt.pipeline.goal.PinGoal;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Copies a failure, a counterexample or the whole suite of the last build into the sources, to be replayed in every
 * build.
 */
@Mojo(name = "pin", threadSafe = true)
public final class PinMojo extends AbstractSpecMojo {
    /** The id of the trace to pin, or "all" for the whole suite. By default every failure and counterexample. */
    @Parameter(property = "quint.trace")
    private @Nullable String trace;

    @Inject
    public PinMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        PinGoal.run(module.getLayout(), module.createPlans(), trace, module);
    }
}
