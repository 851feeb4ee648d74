package dev.quintmbt.maven;

import dev.quintmbt.pipeline.init.InitGoal;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/**
 * Adds the plugin and quint-junit to the pom, keeping its formatting, and writes a starter spec with its adapter. It
 * adds only what is missing, and never overwrites a file.
 */
@Mojo(name = "init", aggregator = true, threadSafe = true)
public final class InitMojo extends AbstractSpecMojo {
    /** Installs the guide for coding agents into this directory of skills, such as .agents/skills. */
    @Parameter(property = "quint.skillsDirectory")
    @SuppressWarnings("unused")
    private String skillsDirectory;

    @Inject
    public InitMojo(RepositorySystem repositories) {
        super(repositories);
    }

    @Override
    boolean needsSpecs() {
        return false;
    }

    @Override
    void runGoal(MavenModule module) {
        new InitGoal(module.getLayout(), module).run(module.readEffectivePom(), module.listConfigurations());
    }
}
