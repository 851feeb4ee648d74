package dev.quintmbt.core.action;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.NameAllocator;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Accumulates the parameters of an {@link AdapterMethod} while its call sites are marked. */
final class MethodBuilder {
    final QualifiedName source;
    final String doc;
    final int site;
    /** In order of preference, shortest first. */
    final List<String> candidateNames;

    private final List<String> parameterNames = new ArrayList<>();
    private final List<Type> parameterTypes = new ArrayList<>();
    private final BitSet optionalParameters = new BitSet();
    private final int declaredParameterCount;
    private boolean hasMarkedCall;

    MethodBuilder(QualifiedName source, List<String> candidateNames, String doc, int site, List<Binder> parameters) {
        this.source = source;
        this.candidateNames = candidateNames;
        this.doc = doc;
        this.site = site;
        this.declaredParameterCount = parameters.size();
        parameters.forEach(parameter -> addParameter(parameter.getName(), parameter.getType()));
    }

    private int addParameter(String name, Type type) {
        parameterNames.add(name);
        parameterTypes.add(type);
        return parameterNames.size() - 1;
    }

    AdapterMethod buildMethod(String name) {
        List<String> uniqueNames = NameAllocator.allocateNames(
                parameterNames.stream().map(List::of).toList());
        List<AdapterMethod.Parameter> parameters = IntStream.range(0, parameterNames.size())
                .mapToObj(i -> new AdapterMethod.Parameter(
                        uniqueNames.get(i), parameterTypes.get(i), optionalParameters.get(i)))
                .toList();
        return new AdapterMethod(name, source, doc, site, parameters);
    }

    /**
     * Allocates a parameter for each nondet binding in {@code body}. Bindings with the same name and type on mutually
     * exclusive paths share a parameter.
     *
     * @param frozen whether the parameter list must not change
     * @return the marked body, or null if {@code frozen} is set and {@code body} requires a change
     */
    @Nullable
    Term markNondets(Term body, EffectAnalysis analysis, InternalChoices internalChoices, boolean frozen) {
        NondetMarker marker = new NondetMarker(analysis, internalChoices, frozen);
        int previousParameterCount = parameterNames.size();
        Term marked = marker.markTerm(body);
        BitSet skipped = new BitSet();
        skipped.set(declaredParameterCount, parameterNames.size());
        skipped.andNot(marker.boundOnEveryPath);
        if (hasMarkedCall) {
            skipped.set(previousParameterCount, parameterNames.size());
        }
        skipped.andNot(optionalParameters);
        if (frozen && (marker.hasUnknownNondet || !skipped.isEmpty())) {
            return null;
        }
        optionalParameters.or(skipped);
        hasMarkedCall = true;
        return marked;
    }

    private final class NondetMarker {

        private final EffectAnalysis analysis;
        private final InternalChoices internalChoices;
        private final boolean frozen;
        private BitSet boundOnEveryPath = new BitSet();
        private BitSet boundOnSomePath = new BitSet();
        private boolean hasUnknownNondet;

        NondetMarker(EffectAnalysis analysis, InternalChoices internalChoices, boolean frozen) {

            this.analysis = analysis;
            this.internalChoices = internalChoices;
            this.frozen = frozen;
        }

        Term markTerm(Term term) {
            if (!analysis.hasEffect(term, EffectAnalysis.Effect.CHOOSES) || internalChoices.isInternalAction(term)) {
                return term;
            }
            if (term instanceof Term.Nondet nondet && !internalChoices.isInternalPick(nondet)) {
                CallMarker tag = new CallMarker.Argument(allocateParameter(nondet.binder()));
                Term body = new Term.Instrumented(
                        nondet.id(),
                        tag,
                        List.of(new Term.Local(nondet.id(), nondet.binder())),
                        markTerm(nondet.body()));
                return new Term.Nondet(nondet.id(), nondet.binder(), nondet.set(), body);
            }
            List<Term> alternatives = Terms.getAlternatives(term);
            if (alternatives.isEmpty()) {
                return Terms.mapChildren(term, this::markTerm);
            }
            BitSet everyPathBefore = boundOnEveryPath;
            BitSet somePathBefore = boundOnSomePath;
            List<BitSet> everyPathAfter = new ArrayList<>();
            BitSet somePathAfter = new BitSet();
            Term marked = Terms.mapChildren(term, child -> {
                if (alternatives.stream().noneMatch(alternative -> Terms.isSameInstance(alternative, child))) {
                    return child;
                }
                boundOnEveryPath = (BitSet) everyPathBefore.clone();
                boundOnSomePath = (BitSet) somePathBefore.clone();
                Term result = markTerm(child);
                everyPathAfter.add(boundOnEveryPath);
                somePathAfter.or(boundOnSomePath);
                return result;
            });
            everyPathAfter.forEach(boundOnEveryPath::and);
            boundOnSomePath = somePathAfter;
            return marked;
        }

        private int allocateParameter(Binder binder) {
            Type type = binder.getType();
            int index = IntStream.range(declaredParameterCount, parameterNames.size())
                    .filter(i -> !boundOnSomePath.get(i)
                            && parameterNames.get(i).equals(binder.getName())
                            && parameterTypes.get(i).toStructuralType().equals(type.toStructuralType()))
                    .findFirst()
                    .orElse(-1);
            if (index < 0 && frozen) {
                hasUnknownNondet = true;
                return index;
            }
            index = index < 0 ? addParameter(binder.getName(), type) : index;
            boundOnEveryPath.set(index);
            boundOnSomePath.set(index);
            return index;
        }
    }
}
