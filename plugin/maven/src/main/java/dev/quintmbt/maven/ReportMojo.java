package dev.quintmbt.maven;

import dev.quintmbt.pipeline.report.ReportGoal;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.eclipse.aether.RepositorySystem;

/** Summarizes the checks and replays, writes the report, and fails if a generated test silently did not run. */
@Mojo(name = "report", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class ReportMojo extends AbstractResultsMojo {
    @Inject
    public ReportMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        if (module.hasPomPackaging() || module.getPom().skipsTestCompilation() || module.isSkipped()) {
            module.info("Skipped, since no tests were generated.");
            return;
        }
        try (SurefireTestSelector testSelector = new SurefireTestSelector(module.getPom())) {
            ReportGoal.run(
                    module.getLayout(),
                    module.loadResults(),
                    testSelector,
                    module.isGated(),
                    module.isGeneratedInThisBuild(),
                    module);
        }
    }
}
