package dev.quintmbt.maven;

import dev.quintmbt.core.SpecException;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Fails unless every obligation of every spec is met by a replay, or waived with a reason. */
@Mojo(name = "gate", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class GateMojo extends AbstractResultsMojo {
    @Inject
    public GateMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        if (module.getPom().skipsTestCompilation() || module.isSkipped()) {
            throw new SpecException(
                    "The gate needs a whole build, but this one skips its tests. To build without the gate, stop at an earlier phase, such as package.");
        }
        if (!module.hasPomPackaging()) {
            module.loadResults().enforceGate(module.isGeneratedInThisBuild(), module);
        }
    }
}
