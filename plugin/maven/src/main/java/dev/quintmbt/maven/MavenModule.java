package dev.quintmbt.maven;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.pipeline.Invocation;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.PluginVersion;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.SharedCache;
import dev.quintmbt.pipeline.gate.BuildResults;
import dev.quintmbt.pipeline.goal.BuildContext;
import dev.quintmbt.pipeline.goal.GeneratedSpec;
import dev.quintmbt.pipeline.init.EffectivePom;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.report.ReportGoal;
import dev.quintmbt.pipeline.settings.Configuration;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.quint.bridge.Launcher;
import dev.quintmbt.quint.bridge.NativeJar;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.smt.solver.SolverJars;
import dev.quintmbt.smt.solver.SolverProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.SessionData;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** Adapts the Maven project and session of the running goal to the pipeline's types. */
final class MavenModule implements Log {

    private final String goal;
    private final MavenProject mavenProject;
    private final MavenSession session;
    private final RepositorySystem repositories;
    private final org.apache.maven.plugin.logging.Log log;
    private final ConfigurationReader configurations;
    private final PomReader pom;
    private final String pluginVersion;

    MavenModule(
            MavenProject mavenProject,
            MavenSession session,
            MojoExecution execution,
            RepositorySystem repositories,
            org.apache.maven.plugin.logging.Log log) {
        this.goal = execution.getGoal();
        this.mavenProject = mavenProject;
        this.session = session;
        this.repositories = repositories;
        this.log = log;
        this.configurations = new ConfigurationReader(mavenProject, session, execution);
        this.pom = new PomReader(mavenProject, session);
        this.pluginVersion = execution.getVersion();
    }

    PomReader getPom() {
        return pom;
    }

    ProjectValidator createValidator() {
        return new ProjectValidator(pom, pluginVersion);
    }

    EffectivePom readEffectivePom() {
        return EffectivePomReader.read(pom, pluginVersion);
    }

    List<Configuration> listConfigurations() {
        return configurations.readForCurrentGoal();
    }

    ProjectLayout getLayout() {
        Path root = mavenProject.getBasedir() == null
                ? Path.of(session.getExecutionRootDirectory())
                : mavenProject.getBasedir().toPath();
        return new ProjectLayout(
                mavenProject.getGroupId(),
                mavenProject.getArtifactId(),
                root,
                root.resolve(mavenProject.getBuild().getDirectory()).normalize(),
                root.resolve(mavenProject.getBuild().getTestOutputDirectory()).normalize(),
                mavenProject.getTestCompileSourceRoots().stream()
                        .map(root::resolve)
                        .filter(directory -> !directory.endsWith("generated-test-sources/quint"))
                        .toList(),
                pom.listCodeDirectories(root),
                pom.listPomFiles(),
                Invocation.of(
                        session.getAllProjects().size() > 1,
                        session.getRequest().getActiveProfiles(),
                        session.getRequest().getInactiveProfiles(),
                        session.getUserProperties().stringPropertyNames()));
    }

    /**
     * Whether to skip this module, which is then logged. A parent pom's executions also run in the parent, and a goal
     * invoked from the command line runs in every module.
     */
    boolean hasNoSpecs() {
        boolean expectsSpecs = session.getAllProjects().size() == 1
                && mavenProject.getModules().isEmpty();
        expectsSpecs |= !hasPomPackaging()
                && !(configurations.readForGoal("generate").isEmpty()
                        && configurations.readForGoal("check").isEmpty());
        boolean shouldSkip = !expectsSpecs
                && configurations.readForCurrentGoal().stream()
                        .noneMatch(configuration -> Files.isDirectory(
                                BuildPlan.resolveSpecDirectory(getLayout(), configuration.getGeneralSettings())));
        if (shouldSkip) {
            info("Skipped: this module has no specs.");
        }
        return shouldSkip;
    }

    /** A module with {@code pom} packaging has no tests. */
    boolean hasPomPackaging() {
        return "pom".equals(mavenProject.getPackaging());
    }

    boolean isSkipped() {
        return configurations.readForCurrentGoal().stream().allMatch(Configuration::skipsAll);
    }

    boolean isGated() {
        return !configurations.readForGoal("gate").isEmpty() || goal.equals("gate");
    }

    /** Returns the module-level settings, merged from the current, gate, report and generate executions. */
    LayeredSettings getSettings() {
        List<Configuration> allConfigurations = Stream.of(
                        configurations.readForCurrentGoal(),
                        configurations.readForGoal("gate"),
                        configurations.readForGoal("report"),
                        configurations.readForGoal("generate"))
                .flatMap(List::stream)
                .toList();
        return Configuration.merge(allConfigurations);
    }

    BuildResults loadResults() {
        return new BuildResults(getLayout(), getSettings());
    }

    /** Returns the ids of the {@code generate} executions that share the output directory with {@code plan}. */
    List<String> listGenerateExecutionIds(BuildPlan plan) {
        List<String> ids = configurations.readForGoal("generate").stream()
                .map(Configuration::id)
                .toList();
        return ids.contains(plan.id()) ? ids : List.of(plan.id());
    }

    boolean isGeneratedInThisBuild() {
        return getSessionData().get(getSessionKey()) != null;
    }

    /**
     * Records that {@code generate} has run. Returns true only on the first call in a build: a second phase or a forked
     * lifecycle repeats the goal.
     */
    boolean markGenerated() {
        return getSessionData().set(getSessionKey(), null, true);
    }

    /** A forked lifecycle works on a copy of the project, so the state of a build is kept in the session. */
    private SessionData getSessionData() {
        return session.getRepositorySession().getData();
    }

    private String getSessionKey() {
        return "dev.quintmbt.generated:" + System.identityHashCode(session.getRequest()) + ":"
                + mavenProject.getBuild().getDirectory();
    }

    /** Installs listeners that write the report if a later goal fails, and log the failures of the tests. */
    void reportOnFailure() {
        BuildFailureListener.logTestFailuresLast(session, mavenProject, getLayout(), log);
        BuildFailureListener.install(session.getRequest(), mavenProject, (failedGoal, message) -> {
            try {
                if (!failedGoal.equals("report")) {
                    ReportGoal.writeReportAfterFailure(
                            getLayout(),
                            loadResults(),
                            isGated() || failedGoal.equals("gate"),
                            failedGoal,
                            message,
                            this);
                }
            } catch (RuntimeException e) {
                warn("Cannot write the report of this build: " + e.getMessage());
            }
        });
    }

    /** Logs {@code messages} as errors if the tests do not compile. */
    void logOnCompileFailure(List<String> messages) {
        BuildFailureListener.install(session.getRequest(), mavenProject, (failedGoal, _) -> {
            if (failedGoal.toLowerCase(Locale.ROOT).contains("compile")) {
                messages.stream().flatMap(String::lines).forEach(log::error);
            }
        });
    }

    List<BuildPlan> createPlans() {
        long randomSeed = (Long) getSessionData()
                .computeIfAbsent(
                        getSessionKey() + ":seed",
                        () -> ThreadLocalRandom.current().nextLong(Integer.MAX_VALUE));
        return configurations.readForCurrentGoal().stream()
                .map(configuration -> BuildPlan.of(getLayout(), configuration, randomSeed, this))
                .toList();
    }

    void runWithContext(Consumer<BuildContext> goal) {
        Launcher launcher = new Launcher(getCacheDirectory(), PluginVersion.FINGERPRINT, this::resolveNativeJar);
        try (QuintSession quint = new QuintSession(launcher, getLayout().root());
                BuildContext context = new BuildContext(
                        getLayout(), quint, new SolverProcess(getCacheDirectory(), this::resolveSolverJars), this)) {
            goal.accept(context);
        }
    }

    SharedCache createSharedCache() {
        return new SharedCache(getCacheDirectory().resolve("results"), getLayout());
    }

    private Path getCacheDirectory() {
        Path repository = session.getRepositorySession()
                .getLocalRepository()
                .getBasePath()
                .toAbsolutePath();
        return Files.isWritable(repository)
                ? repository.resolve(".cache/quint-maven-plugin")
                : getLayout().target().resolve("quint-runtime");
    }

    private Path resolveNativeJar() {
        String artifactId = NativeJar.getArtifactId(System.getProperty("os.name"), System.getProperty("os.arch"));
        return resolveJar(
                new DefaultArtifact(NativeJar.GROUP_ID, artifactId, "jar", NativeJar.VERSION),
                "the embedded Node",
                NativeJar.FALLBACK_HINT);
    }

    private List<Path> resolveSolverJars() {
        return SolverJars.COORDINATES.stream()
                .map(coordinates ->
                        resolveJar(new DefaultArtifact(coordinates), "the SMT solver", SolverJars.FALLBACK_HINT))
                .toList();
    }

    private Path resolveJar(DefaultArtifact jar, String purpose, String fallbackHint) {
        try {
            return repositories
                    .resolveArtifact(
                            session.getRepositorySession(),
                            new ArtifactRequest(jar, mavenProject.getRemotePluginRepositories(), null))
                    .getArtifact()
                    .getPath();
        } catch (ArtifactResolutionException e) {
            throw new SpecException(
                    "Cannot get " + purpose + ", " + jar + ": " + e.getMessage() + "\nRun one build online. Or: "
                            + fallbackHint,
                    e);
        }
    }

    /** Adds the generated tests as a test source root, and puts the files that they read on the test class path. */
    void addGeneratedTests(List<GeneratedSpec> specs) {
        mavenProject.addTestCompileSourceRoot(
                getLayout().getGeneratedSourcesDirectory().toString());
        // Maven 4.0.0-rc-4 ignores the targetPath of a test resource that a plugin adds.
        specs.forEach(spec -> spec.copyResources(getLayout()));
    }

    @Override
    public void info(String message) {
        Strings.escapeControlCharacters(message).lines().forEach(log::info);
    }

    @Override
    public void warn(String message) {
        Strings.escapeControlCharacters(message).lines().forEach(log::warn);
    }
}
