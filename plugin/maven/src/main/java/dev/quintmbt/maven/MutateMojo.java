package dev.quintmbt.maven;

import dev.quintmbt.pipeline.goal.MutateGoal;
import dev.quintmbt.pipeline.report.ReportGoal;
import dev.quintmbt.pipeline.settings.Setting;
import java.nio.file.Files;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/** Runs mutation testing on each spec, and reports the mutants that no invariant or test detects. */
@Mojo(name = "mutate", threadSafe = true)
public final class MutateMojo extends AbstractSpecMojo {
    /** The minimum percentage of mutants that must be detected. */
    @Parameter(property = "quint.threshold", defaultValue = "0")
    @SuppressWarnings("unused")
    private String threshold;

    @Inject
    public MutateMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    void runGoal(MavenModule module) {
        int threshold = module.getSettings().getInt(Setting.THRESHOLD, 0, 100, 0);
        module.runWithContext(context -> MutateGoal.run(context, module.createPlans(), threshold));
        if (Files.exists(module.getLayout().getReportFile())
                && module.loadResults().findStaleInput().isEmpty()) {
            ReportGoal.writeReport(module.getLayout(), module.loadResults(), module.isGated(), module);
        }
    }
}
