package dev.quintmbt.core.transition;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.FoldAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folds whose result depends on the element order, which Quint leaves unspecified. It replays traces and also
 * evaluates each fold in other orders. Not thread-safe.
 */
public final class FoldOrderDetector {
    private final Model model;

    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Set<Integer> orderDependentFolds = new TreeSet<>();
    private final @Nullable TransitionRelation relation;

    public FoldOrderDetector(Model model) {
        this.model = model;
        boolean hasCandidates = model.hasStateMachine()
                && model.requireStateMachine().getNamedTerms().stream()
                        .anyMatch(namedTerm -> hasUnprovenFold(namedTerm.term()));
        this.relation = hasCandidates
                ? new TransitionRelation(withViewsAsProperties(model), TermCompiler.Option.DETECT_FOLD_ORDER)
                : null;
    }

    /** Only the evaluation of a view matters here, so each becomes an invariant that always holds. */
    private static Model withViewsAsProperties(Model model) {
        Stream<Model.NamedTerm> views = model.requireStateMachine().views().stream()
                .map(view -> view.withTerm(term -> new Term.Builtin(term.id(), Operator.EQUAL, List.of(term, term))));
        return model.withInvariants(Stream.concat(views, model.requireStateMachine().invariants().stream())
                .toList());
    }

    /** Returns the ids of the order-dependent folds that were found so far. */
    public Set<Integer> getOrderDependentFolds() {
        return orderDependentFolds;
    }

    /** Whether the state machine has a fold that could depend on the order. */
    public boolean hasCandidates() {
        return relation != null;
    }

    /** Inspects the steps of a behaviour, and the properties and views of its states. */
    public FoldOrderDetector inspectBehaviour(List<Transition> transitions) {
        for (int i = 0; i < transitions.size(); i++) {
            inspectStep(i == 0 ? null : transitions.get(i - 1).state(), transitions.get(i));
        }
        return this;
    }

    /** @param source null for an initial step */
    public void inspectStep(Value @Nullable [] source, Transition transition) {
        if (relation != null) {
            collectFolds(
                    relation.newFrame(Mode.REPLAY).withChoices(transition.choices(), null),
                    frame -> relation.computeSuccessor(frame, source));
            collectFolds(relation.newFrame(Mode.REPLAY), frame -> {
                frame.resetToState(transition.state());
                relation.getProperties(Mode.REPLAY).checkState(frame, new BitSet());
            });
        }
    }

    /** Inspects one run of a test or an assumption. */
    public FoldOrderDetector inspectRun(Term run, List<Choice> choices) {
        if (hasUnprovenFold(run)) {
            TermCompiler compiler =
                    new TermCompiler(Mode.REPLAY, model.variables().size(), TermCompiler.Option.DETECT_FOLD_ORDER);
            Condition code = compiler.compileAction(run);
            collectFolds(compiler.newFrame().withChoices(choices, null), frame -> frame.evaluatePredicate(code));
        }
        return this;
    }

    /** Returns a paragraph for each order-dependent fold, to append to a failure message; empty if there is none. */
    public String explainFailure() {
        return orderDependentFolds.stream()
                .map(
                        site -> "\n"
                                + model.sourceMap()
                                        .formatDiagnostic(
                                                site,
                                                "This fold's result depends on the order of its set, which Quint leaves open. That may explain the failure."))
                .collect(joining());
    }

    private void collectFolds(Frame frame, Consumer<Frame> evaluation) {
        try {
            evaluation.accept(frame);
        } catch (EvaluationException _) {
            // The check that produced this trace reports its errors.
        }
        orderDependentFolds.addAll(frame.getOrderDependentFolds());
    }

    private boolean hasUnprovenFold(Term term) {
        return Terms.listSubterms(term, Term.Builtin.class).stream()
                .anyMatch(fold -> fold.operator() == Operator.FOLD && !FoldAnalysis.isOrderIndependent(fold, analysis));
    }
}
