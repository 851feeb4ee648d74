package dev.quintmbt.core.action;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.action.MethodRegistry.Input;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The default extractor: traverses the step action and creates a method for each named action in it. */
final class InferringExtractor extends MethodExtractor {
    private final ActionStructure structure;
    private final PureCallFinder pureCallFinder;
    private final Term.Call step;
    private int anonymousBranchCount;

    InferringExtractor(Model model) {
        super(model);
        Term.Call root = (Term.Call) model.requireStateMachine().step().term();
        while (root.routine().getBody() instanceof Term.Call inner
                && isParameterless(inner)
                && hasSameName(root, inner)) {
            root = inner;
        }
        this.step = root;
        this.structure = new ActionStructure(analysis, root);
        this.pureCallFinder = new PureCallFinder(model);
    }

    @Override
    Term markStep() {
        Term body = step.routine().getBody();
        boolean isOneMethod = structure.requiresAdapterCall(body) && !structure.hasMethodsInside(body);
        return isOneMethod
                ? requireNonNull(markMethodCall(step, List.of()))
                : markActionName(step.withBody(markMethods(body, List.of(), false)));
    }

    /** @param hasEnclosingCall whether this path already calls a method, so that plain assignments need none */
    private Term markMethods(Term term, List<Binder> nondetBinders, boolean hasEnclosingCall) {
        if (internalChoices.isInternalAction(term)) {
            return markInitOrInternal((Term.Call) term);
        }
        if (!structure.requiresAdapterCall(term)) {
            return markActionName(term);
        }
        if (!structure.hasMethodsInside(term)) {
            if (hasEnclosingCall && !analysis.hasEffect(term, EffectAnalysis.Effect.CHOOSES)) {
                return term;
            }
            String name = getSource(step).name().simple() + ++anonymousBranchCount;
            return markAnonymousBranch(name, term, nondetBinders);
        }
        if (term instanceof Term.Call call && call.routine().getSource() != null) {
            if (isInitOrInternal(call)) {
                return markInitOrInternal(call);
            }
            if (!structure.isDispatcher(call)) {
                return requireNonNull(markMethodCall(call, nondetBinders));
            }
            internalChoices.bindArguments(call);
            return call.withBody(markMethods(call.routine().getBody(), nondetBinders, hasEnclosingCall));
        }
        if (term instanceof Term.All all) {
            boolean hasCall = hasEnclosingCall
                    || all.conjuncts().stream()
                            .anyMatch(conjunct -> !structure.isFrameCondition(all, conjunct)
                                    && structure.callsMethodOnEveryPath(conjunct));
            List<Term> conjuncts = new ArrayList<>();
            for (Term conjunct : all.conjuncts()) {
                if (structure.isFrameCondition(all, conjunct)) {
                    conjuncts.add(markActionName(conjunct));
                    continue;
                }
                conjuncts.add(markMethods(
                        conjunct, nondetBinders, hasCall && !needsOwnMethods(all, conjunct, hasEnclosingCall)));
                hasCall |= structure.requiresAdapterCall(conjunct) && !structure.hasMethodsInside(conjunct);
            }
            return new Term.All(all.id(), conjuncts);
        }
        List<Binder> inScope = term instanceof Term.Nondet nondet
                ? Stream.concat(nondetBinders.stream(), Stream.of(nondet.binder()))
                        .toList()
                : nondetBinders;
        return Terms.mapChildren(
                term, child -> markMethods(child, inScope, hasEnclosingCall && !(term instanceof Term.Any)));
    }

    /** Returns whether no other conjunct of {@code all} is guaranteed to call a method. */
    private boolean needsOwnMethods(Term.All all, Term conjunct, boolean hasEnclosingCall) {
        return !hasEnclosingCall
                && structure.hasMethodsInside(conjunct)
                && all.conjuncts().stream()
                        .noneMatch(other -> !Terms.isSameInstance(other, conjunct)
                                && !structure.isFrameCondition(all, other)
                                && structure.callsMethodOnEveryPath(other));
    }

    private Term markAnonymousBranch(String name, Term term, List<Binder> nondetBinders) {
        return registry.markAnonymousBranch(
                name,
                nondetBinders.stream()
                        .map(binder -> Input.of(binder, term.id()))
                        .toList(),
                term);
    }

    private @Nullable Term markMethodCall(Term.Call call, List<Binder> nondetBinders) {
        PureCallFinder.PureCall pureCall = pureCallFinder.findPureCall(call);
        if (pureCall != null && isOnlyUse(pureCall.call(), call)) {
            return registry.markNamedCall(getSource(pureCall.call()), pureCall.inputs(), call);
        }
        List<Input> inputs = new ArrayList<>(Input.of(call));
        // A nested action, or a lambda passed to one, can capture a nondet binding that is not an argument.
        nondetBinders.stream()
                .filter(binder -> analysis.usesBinder(call.routine().getBody(), binder))
                .forEach(binder -> inputs.add(Input.of(binder, call.id())));
        return registry.markNamedCall(getSource(call), inputs, call);
    }

    /** Returns whether only {@code action} takes {@code pure}. Otherwise the pure call's name would be ambiguous. */
    private boolean isOnlyUse(Term.Call pure, Term.Call action) {
        return Terms.listSubterms(step, Term.Call.class).stream()
                .filter(other -> structure.requiresAdapterCall(other) && !hasSameSource(other, action))
                .map(pureCallFinder::findPureCall)
                .noneMatch(pureCall -> pureCall != null && hasSameSource(pureCall.call(), pure));
    }

    @Override
    @Nullable
    Term markIfMethod(Term.Call call) {
        return call.routine().getSource() != null && structure.requiresAdapterCall(call)
                ? markMethodCall(call, List.of())
                : null;
    }

    @Override
    Term markAssignment(Term.Assign assign) {
        return addMarker(new CallMarker.UnmappedAssignment(assign.id()), assign);
    }
}
