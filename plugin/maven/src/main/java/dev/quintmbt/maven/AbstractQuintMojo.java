package dev.quintmbt.maven;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.concurrent.OrderedExecutor;
import java.io.UncheckedIOException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.eclipse.aether.RepositorySystem;

/**
 * Base class of all goals. Settings are declared as fields for Maven's help and for IDEs, but read from the pom by
 * {@link ConfigurationReader}: injection cannot give the command line precedence, detect an unknown name, or read
 * another execution.
 */
@SuppressWarnings("unused")
abstract class AbstractQuintMojo extends AbstractMojo {
    /** The directory that contains the specs. By default src/test/quint, or .quint/specs if only that exists. */
    @Parameter(property = "quint.specDirectory")
    private String specDirectory;

    /** Skips all checks and replays. Only the Java types that existing adapters need are still generated. */
    @Parameter(property = "quint.skip", defaultValue = "false")
    private String skip;

    /**
     * The specs to run, one "spec" element each, which may contain any other setting and also: file, main, init, step,
     * invariants, observations, tests, name, adapter, baseClass, actions, actionVariable, integers, views,
     * temporal, expectViolation and replay. By default every runnable module is discovered.
     */
    @Parameter
    private PlexusConfiguration specs;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    private final RepositorySystem repositories;

    AbstractQuintMojo(RepositorySystem repositories) {
        this.repositories = repositories;
    }

    /** Runs on Maven's own thread, the only one that has the session's current project. */
    void prepareGoal(MavenModule module) {}

    /** Runs on a thread with a large stack. */
    abstract void runGoal(MavenModule module);

    /** Whether the goal is skipped in a module of a reactor that has no specs. */
    boolean needsSpecs() {
        return true;
    }

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        MavenModule module = new MavenModule(project, session, execution, repositories, getLog());
        prepareGoal(module);
        try {
            OrderedExecutor.await(OrderedExecutor.spawn("quint-" + execution.getGoal(), () -> {
                if (!needsSpecs() || !module.hasNoSpecs()) {
                    runGoal(module);
                }
                return module;
            }));
        } catch (SpecException e) {
            // Maven adds a prefix and a suffix to the message, so put it on separate lines.
            throw new MojoFailureException("\n" + e.getMessage() + "\n");
        } catch (UncheckedIOException e) {
            throw new MojoExecutionException(e.getMessage(), e.getCause());
        }
    }
}
