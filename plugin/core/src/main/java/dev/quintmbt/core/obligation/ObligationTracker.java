package dev.quintmbt.core.obligation;

import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.BranchInstrumenter.Arm;
import dev.quintmbt.core.obligation.Obligation.Kind;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Derives a model's obligations from the spec, and computes which of them each transition exercises. */
public final class ObligationTracker {
    private final Model model;
    private final CallLabeler labeler;
    private final SourcePrinter printer;
    private final Map<String, Obligation> obligationsById = new LinkedHashMap<>();
    private final ObligationIndex index = new ObligationIndex(new ArrayList<>(), new ArrayList<>());
    private final ObligationMatcher matcher;

    /** @param cited the definitions that get a {@code CITED} obligation */
    public ObligationTracker(Model model, CallLabeler labeler, SourcePrinter printer, List<Symbol> cited) {
        this.model = model;
        this.labeler = labeler;
        this.printer = printer;
        BranchCollector collector = new BranchCollector(model, printer);
        for (AdapterMethod method : labeler.getSignature().methods()) {
            addObligation(Kind.ACTION, method.name(), method.site());
            addBranches(
                    method.name(),
                    method.name(),
                    method.site(),
                    collector.collectBranches(labeler.findMethodBodies(method.name())));
        }
        if (model.methodOptions().actionVariable() != null) {
            Model.NamedTerm step = model.requireStateMachine().step();
            addBranches("", step.name(), step.term().id(), collector.collectBranches(List.of(step.term())));
        }

        for (Model.NamedTerm observation : model.requireStateMachine().observations()) {
            index.observations()
                    .add(addObligation(
                            Kind.OBSERVATION,
                            observation.name(),
                            observation.term().id()));
        }
        EffectAnalysis analysis = new EffectAnalysis();
        model.tests().stream()
                .filter(test -> analysis.hasEffect(test.term(), EffectAnalysis.Effect.ASSIGNS))
                .forEach(test ->
                        addObligation(Kind.SCENARIO, test.name(), test.term().id()));
        labeler.getSignature().fields().forEach(field -> addObligation(Kind.VARIABLE, field.name(), field.site()));
        for (Symbol definition : cited) {
            String id = addObligation(Kind.CITED, definition.declaredName(), definition.site());
            index.arms().add(new ObligationIndex.Entry("", definition.site(), -1, id));
        }
        this.matcher = new ObligationMatcher(model, labeler, index);
    }

    /** @param method empty if the branches count in every step */
    private void addBranches(String method, String action, int actionSite, Map<Arm, BranchCollector.Branch> branches) {
        branches.forEach((arm, branch) -> {
            String definition = printer.printDeclaration(actionSite) + "\n" + printer.printDeclaration(arm.site());
            String id = addObligation(Kind.BRANCH, action + ": " + branch.text(), definition, branch.site());
            index.arms().add(new ObligationIndex.Entry(method, arm.site(), arm.index(), id));
        });
    }

    public ObligationIndex getIndex() {
        return index;
    }

    private String addObligation(Kind kind, String name, int site) {
        return addObligation(kind, name, printer.printDeclaration(site), site);
    }

    private String addObligation(Kind kind, String name, String definition, int site) {
        String id = kind.formatId(name);
        for (int occurrence = 2; obligationsById.containsKey(id); occurrence++) {
            id = kind.formatId(name) + " #" + occurrence;
        }
        obligationsById.put(
                id, new Obligation(id, kind, definition, model.sourceMap().findLocation(site)));
        return id;
    }

    /** Returns the ids that {@code isCandidate} accepts and that {@code prover} rules out. */
    public Set<String> findUnreachable(Predicate<String> isCandidate, Reachability prover) {
        Map<String, BooleanSupplier> proofs = new TreeMap<>();
        for (AdapterMethod method : labeler.getSignature().methods()) {
            proofs.put(Kind.ACTION.formatId(method.name()), () -> prover.isActionUnreachable(method.name()));
        }
        for (ObligationIndex.Entry arm : index.arms()) {
            String action = arm.action().isEmpty() ? null : arm.action();
            proofs.put(arm.id(), () -> arm.index() >= 0 && prover.isArmUnreachable(action, arm.site(), arm.index()));
        }
        index.observations()
                .forEach(id -> proofs.put(
                        id,
                        () -> prover.isObservationUnreachable(
                                index.observations().indexOf(id))));
        proofs.entrySet()
                .removeIf(proof ->
                        !isCandidate.test(proof.getKey()) || !proof.getValue().getAsBoolean());
        return proofs.keySet();
    }

    /** Returns the ids of the branches that the step takes in no state, given its constants and literal arguments. */
    public Set<String> findRuledOutBranches() {
        ConstantPropagation propagation = new ConstantPropagation(labeler);
        return index.arms().stream()
                .filter(arm -> arm.index() >= 0 && !propagation.mayTake(arm.action(), new Arm(arm.site(), arm.index())))
                .map(ObligationIndex.Entry::id)
                .collect(Collectors.toSet());
    }

    public List<Obligation> getObligations() {
        return List.copyOf(obligationsById.values());
    }

    /** Returns, for each of {@code transitions}, the ids of the obligations that it exercises. */
    public List<Set<String>> findExercised(List<Transition> transitions) {
        return IntStream.range(0, transitions.size())
                .mapToObj(i ->
                        findExercised(i == 0 ? null : transitions.get(i - 1).state(), transitions.get(i)))
                .toList();
    }

    /** @param from the source state, or null for an initial transition */
    public Set<String> findExercised(Value @Nullable [] from, Transition transition) {
        return matcher.findExercised(from, transition);
    }

    /** Returns the ids per transition of the scenario {@code test}, whose calls the step action may not allow. */
    public List<Set<String>> findExercised(Model.NamedTerm test, TestRunner.Run run, List<Transition> transitions) {
        TermCompiler testCompiler =
                new TermCompiler(Mode.REPLAY, model.variables().size());
        Condition compiledTest = testCompiler.compileAction(matcher.instrument(labeler.markTest(test)));
        EvaluationLog evaluationLog = new EvaluationLog();
        Frame frame = testCompiler
                .newFrame()
                .withChoices(run.choices(), run.foldOrders())
                .withLog(evaluationLog);
        frame.evaluatePredicate(compiledTest);
        frame.commitNextState();
        List<List<EvaluationLog.Marker>> markers = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < evaluationLog.getEntries().size(); i++) {
            if (evaluationLog.getEntries().get(i) instanceof EvaluationLog.StateReached reached) {
                if (!States.isEmpty(reached.state())) {
                    markers.add(EvaluationLog.extractMarkers(
                            evaluationLog.getEntries().subList(start, i)));
                }
                start = i;
            }
        }
        Iterator<List<EvaluationLog.Marker>> markerIterator = markers.iterator();
        List<Set<String>> exercised = transitions.stream()
                .map(transition ->
                        matcher.findExercised(transition, transition.isRefusal() ? List.of() : markerIterator.next()))
                .toList();
        exercised.getLast().add(Kind.SCENARIO.formatId(test.name()));
        return exercised;
    }
}
