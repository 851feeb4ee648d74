package dev.quintmbt.pipeline.goal;

import dev.quintmbt.core.concurrent.OrderedExecutor;
import dev.quintmbt.core.mutation.MutantChecker;
import dev.quintmbt.core.mutation.MutantStatus;
import dev.quintmbt.core.mutation.Mutation;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.simulation.JvmBackend;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.check.BackendSelector;
import dev.quintmbt.pipeline.check.CheckResult;
import dev.quintmbt.pipeline.check.Progress;
import dev.quintmbt.pipeline.check.SpecChecker;
import dev.quintmbt.pipeline.plan.CompilationUnit;
import dev.quintmbt.pipeline.plan.PinnedTraceFiles;
import dev.quintmbt.pipeline.plan.SpecDiscoverer;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceListener;
import dev.quintmbt.quint.backend.QuintBackend;
import dev.quintmbt.quint.bridge.LoadedSpec;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.smt.solver.SolverProcess;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** The lazily started resources for checking specs: the Quint session, the solver, the executor and timeouts. */
public final class BuildContext implements AutoCloseable {

    private final ProjectLayout project;
    private final QuintSession quint;
    private final SolverProcess solver;
    private final OrderedExecutor executor = OrderedExecutor.createForAllCores();
    private final Progress progress = new Progress();
    private final Log log;

    /**
     * @param quint a session for {@code project}, which the caller closes
     * @param solver closed with this context
     */
    public BuildContext(ProjectLayout project, QuintSession quint, SolverProcess solver, Log log) {
        this.solver = solver;
        this.project = project;
        this.quint = quint;
        this.log = log;
    }

    public ProjectLayout getProject() {
        return project;
    }

    public Log getLog() {
        return log;
    }

    OrderedExecutor getExecutor() {
        return executor;
    }

    /** Starts the Quint process asynchronously, so that its startup overlaps the rest of the build. */
    void startQuint(CompilationUnit unit) {
        quint.start(unit.node());
    }

    public LoadedSpec loadSpec(CompilationUnit unit) {
        return runWithTimeout(unit, unit.file(), () -> {
            progress.enterPhase(Progress.Phase.TYPECHECK, () -> "parsing and typechecking");
            return quint.load(unit.file(), unit.node());
        });
    }

    /** Loads the file of {@code unit} and finds its specs. */
    SpecDiscoverer discoverSpecs(CompilationUnit unit) {
        return discoverSpecs(unit, specClass -> AdapterLocator.hasAdapter(project, specClass));
    }

    /** @param hasAdapter as for {@link SpecDiscoverer} */
    SpecDiscoverer discoverSpecs(CompilationUnit unit, Predicate<String> hasAdapter) {
        LoadedSpec loaded = loadSpec(unit);
        return runWithTimeout(unit, unit.file(), () -> {
            progress.enterPhase(Progress.Phase.CONSTANTS, () -> "evaluating the initial states");
            return new SpecDiscoverer(unit, loaded.program(), hasAdapter);
        });
    }

    /** @param traceListener receives each trace to replay as soon as it is generated */
    CheckResult checkSpec(CompilationUnit unit, SpecContext spec, TraceListener traceListener) {
        // A no-op unless an earlier spec of the same file released the Quint process.
        loadSpec(unit);
        return runWithTimeout(unit, spec.name(), () -> {
            progress.enterPhase(Progress.Phase.CONSTANTS, () -> "choosing the backend");
            BackendSelector.Selection selected = BackendSelector.select(spec.model(), spec.linked(), spec.settings());
            if (selected.backend() == Settings.Evaluator.TYPESCRIPT
                    && spec.settings().backend() == Settings.Evaluator.TYPESCRIPT) {
                BackendSelector.findFallbackReason(spec.model(), spec.linked(), spec.settings())
                        .ifPresent(reason -> log.warn(spec.name() + ": The setting backend is typescript, but " + reason
                                + ". Set it to auto or jvm."));
            }
            Backend backend = selected.backend() == Settings.Evaluator.JVM
                    ? new JvmBackend(spec.model(), spec.replayer(), executor, log::info)
                    : new QuintBackend(quint, spec.linked(), spec.replayer(), log::info);
            return new SpecChecker(
                            spec.withBackend(selected.backend()),
                            backend,
                            selected.reason(),
                            solver,
                            executor,
                            progress,
                            traceListener)
                    .run(PinnedTraceFiles.listForSpec(project, unit.specDirectory(), spec.name()));
        });
    }

    /** Returns the status of each mutant of {@code spec}, in source order. */
    Map<Mutation, MutantStatus> checkMutants(CompilationUnit unit, SpecContext spec, boolean searchIsComplete) {
        return runWithTimeout(unit, spec.name(), () -> {
            List<Mutation> mutations = Mutation.generateMutations(spec.model(), spec.createPrinter());
            Map<Mutation, MutantStatus> statuses = new LinkedHashMap<>();
            progress.enterPhase(
                    Progress.Phase.MUTATION,
                    () -> "checking mutants, " + statuses.size() + " of " + mutations.size() + " done");
            MutantChecker checker = new MutantChecker(
                    spec.getReplayer(),
                    spec.settings().search(),
                    searchIsComplete,
                    spec.settings().maxSteps(),
                    spec.settings().failOnDeadlock());
            executor.runInOrder(
                    mutations.size(),
                    index -> checker.checkMutant(mutations.get(index)),
                    status -> statuses.put(mutations.get(statuses.size()), status) == null);
            return statuses;
        });
    }

    private <T> T runWithTimeout(CompilationUnit unit, String name, Callable<T> task) {
        Runnable stopProcesses = () -> {
            quint.close();
            solver.close();
        };
        return new TimeoutRunner(progress, log, stopProcesses).run(name, unit.timeout(), task);
    }

    @Override
    public void close() {
        executor.close();
        solver.close();
    }
}
