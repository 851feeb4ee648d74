package dev.quintmbt.core.action;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.eval.EvaluationLog;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.NameAllocator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Instruments a model's actions with {@link CallMarker}s, and converts the markers that an evaluation logs into the
 * adapter calls that label its transition.
 */
@SuppressWarnings("CollectionIncompatibleType") // Builders are keys by identity.
public final class CallLabeler {
    private final Model model;
    private final MethodExtractor extractor;
    private final Term step;
    private final IdentityHashMap<MethodBuilder, AdapterMethod> methodsByBuilder = new IdentityHashMap<>();
    private final AdapterSignature signature;
    private final StepSlicer slicer;
    private final ResultVariables results;
    private final Map<String, Variable> returnedVariables = new HashMap<>();

    /** @throws SpecException if {@code actions} or {@code actionVariable} does not fit the spec */
    public CallLabeler(Model model) {
        this.model = model;
        Model.MethodOptions options = model.methodOptions();
        if (options.actionVariable() != null && !options.actions().isEmpty()) {
            throw new SpecException("The settings actions and actionVariable exclude each other. Remove one.");
        }
        this.extractor = options.actionVariable() != null
                ? new ActionVariableExtractor(model, options.actionVariable())
                : options.actions().isEmpty() ? new InferringExtractor(model) : new ExplicitListExtractor(model);
        this.results = new ResultVariables(model, extractor.analysis);
        this.step = results.markAssignments(extractor.markStep());
        List<MethodBuilder> builders = extractor.registry.freezeMethods();
        List<String> names = NameAllocator.allocateNames(
                builders.stream().map(builder -> builder.candidateNames).toList());
        for (int i = 0; i < builders.size(); i++) {
            MethodBuilder builder = builders.get(i);
            methodsByBuilder.put(
                    builder,
                    results.addResult(
                            builder.buildMethod(names.get(i)),
                            step,
                            term -> term instanceof Term.Instrumented marker
                                    && marker.tag().equals(new CallMarker.Invoke(builder))));
        }
        this.signature = AdapterSignature.of(
                model,
                extractor instanceof ActionVariableExtractor variableExtractor
                        ? variableExtractor.listMethods().stream()
                                .map(method -> results.addResult(
                                        method, step, term -> ActionVariableExtractor.isVariant(term, method.name())))
                                .toList()
                        : builders.stream()
                                .map(builder -> requireNonNull(methodsByBuilder.get(builder)))
                                .toList());
        this.slicer = new StepSlicer(
                step,
                extractor.analysis,
                marker -> marker.tag() instanceof CallMarker.Invoke invoke
                        ? requireNonNull(methodsByBuilder.get(invoke.method())).name()
                        : marker.tag() instanceof CallMarker.Internal ? StepSlicer.INTERNAL_ACTIONS : null);
        signature
                .methods()
                .forEach(method -> returnedVariables.compute(method.name(), (_, _) -> method.getReturnedVariable()));
    }

    /** Returns whether a call can have several outcomes, among which the code chooses. */
    public synchronized boolean hasInternalChoices() {
        return !model.methodOptions().internal().isEmpty()
                || signature.methods().stream().map(AdapterMethod::name).anyMatch(this::mayHaveAlternatives);
    }

    public boolean hasInternalActions() {
        return !slicer.findInvocations(step, StepSlicer.INTERNAL_ACTIONS).isEmpty();
    }

    /** Returns the marked step with the branches that cannot take an internal action disabled. */
    public Term sliceStepToInternalActions() {
        return sliceStepToMethod(StepSlicer.INTERNAL_ACTIONS);
    }

    /** Returns the picks that the step makes on a path to {@code method}. */
    public List<Term.Nondet> findEnclosingPicks(String method) {
        return slicer.findEnclosingPicks(method);
    }

    /** Returns whether a call of {@code method} may have several outcomes in one state. */
    public synchronized boolean mayHaveAlternatives(String method) {
        return !model.methodOptions().internal().isEmpty() || slicer.hasAnyInside(method);
    }

    /** Returns the picks inside the action of {@code method} that are parameters of it. */
    public List<Term.Nondet> findPicksInside(String method) {
        return slicer.findPicksInside(method);
    }

    /** Returns the variables of the setting {@code returns} on which no later step or view depends. */
    public List<Variable> getUnreadResultVariables() {
        return results.getUnreadVariables();
    }

    public AdapterSignature getSignature() {
        return signature;
    }

    /** Returns the init action, instrumented with the markers that {@link #extractCalls} reads. */
    public Term getMarkedInit() {
        return MethodExtractor.addMarker(
                new CallMarker.Init(), model.requireStateMachine().init().term());
    }

    public Term getMarkedStep() {
        return step;
    }

    public Term markTest(Model.NamedTerm test) {
        return results.markAssignments(extractor.markTest(test.term(), step));
    }

    /** Returns the calls of a transition from its {@code markers} and target {@code state}. Never empty. */
    public List<Call> extractCalls(List<EvaluationLog.Marker> markers, Value[] state) {
        List<Call> calls = new ArrayList<>();
        String stutterAction = model.requireStateMachine().step().name();
        String internalAction = null;
        for (int i = 0; i < markers.size(); i++) {
            Object tag = markers.get(i).tag();
            if (tag instanceof CallMarker.Init) {
                // A new adapter is initialized with the target state, which already includes all other calls.
                return List.of(Call.init(model.requireStateMachine().init().name()));
            } else if (tag instanceof CallMarker.Invoke invoke) {
                calls.add(buildCall(
                        requireNonNull(methodsByBuilder.get(invoke.method())), markers.subList(i, markers.size())));
            } else if (tag instanceof CallMarker.ActionVariableAssignment) {
                calls.add(((ActionVariableExtractor) extractor).readCall(state));
            } else if (tag instanceof CallMarker.Stutter stutter) {
                stutterAction = stutter.action();
            } else if (tag instanceof CallMarker.Internal internal) {
                internalAction = internal.action();
            }
        }
        if (calls.isEmpty()) {
            return List.of(internalAction == null ? Call.stutter(stutterAction) : Call.internal(internalAction));
        }
        if (!returnedVariables.isEmpty()) {
            calls.replaceAll(call -> addResult(call, markers, state));
        }
        return List.copyOf(calls);
    }

    /** A path that leaves the method's result variable unchanged has no result to compare. */
    private Call addResult(Call call, List<EvaluationLog.Marker> markers, Value[] state) {
        Variable variable = returnedVariables.get(call.action());
        for (EvaluationLog.Marker marker : markers) {
            if (marker.tag() instanceof CallMarker.ResultAssignment assignment
                    && assignment.variable().equals(variable)) {
                return call.withResult(state[assignment.variable().index()]);
            }
        }
        return call;
    }

    /** Returns the method calls in the {@code markers} of an incomplete evaluation. Arguments may be missing. */
    public List<Call> extractStartedCalls(List<EvaluationLog.Marker> markers) {
        return IntStream.range(0, markers.size())
                .filter(i -> markers.get(i).tag() instanceof CallMarker.Invoke)
                .mapToObj(i -> buildCall(
                        requireNonNull(methodsByBuilder.get(
                                ((CallMarker.Invoke) markers.get(i).tag()).method())),
                        markers.subList(i, markers.size())))
                .toList();
    }

    /**
     * Returns the call in {@code markers} with kind {@code REFUSED}, if there is exactly one and it has all arguments.
     */
    public Optional<Call> extractRefusedCall(List<EvaluationLog.Marker> markers) {
        List<Call> calls = extractStartedCalls(markers);
        return calls.size() == 1
                        && calls.get(0).arguments().size()
                                == signature
                                        .findMethod(calls.get(0).action())
                                        .orElseThrow()
                                        .parameters()
                                        .size()
                ? Optional.of(calls.get(0).withKind(Call.Kind.REFUSED))
                : Optional.empty();
    }

    /** Returns a call in the step of an action whose parameters are the leading parameters of {@code method}. */
    public synchronized Optional<Term.Call> findDirectCall(String method) {
        return slicer.findDirectCall(method);
    }

    /** Returns the guards, conditions and nondet terms on the path to {@code method}, innermost first. */
    public synchronized List<Term> findConditionsBefore(String method) {
        List<Term> conditions = new ArrayList<>();
        slicer.collectConditionsBefore(step, method, conditions);
        return conditions;
    }

    /** Returns the body of each invocation of {@code method} in the step. */
    public List<Term> findMethodBodies(String method) {
        return slicer.findInvocations(step, method).stream()
                .map(Term.Instrumented::body)
                .toList();
    }

    /** Maps the id of each nondet term that always supplies the same parameter of {@code method} to its name. */
    public Map<Integer, String> findNondetParameters(AdapterMethod method) {
        Map<Integer, String> names = new HashMap<>();
        slicer.findNondetParameters(method.name())
                .forEach((site, parameterIndex) ->
                        names.put(site, method.parameters().get(parameterIndex).name()));
        return names;
    }

    /** Returns the names of the actions that the step can take without calling a method. */
    public Set<String> findActionsWithoutMethod() {
        return extractor instanceof ActionVariableExtractor ? Set.of() : slicer.findActionsWithoutMethod();
    }

    /** Returns the named actions among which an {@code any} inside {@code method} chooses, if there are several. */
    public Set<String> findChoicesInside(AdapterMethod method) {
        return slicer.findChoicesInside(method.name());
    }

    /** Returns the marked step with the branches that cannot call {@code method} disabled. */
    public Term sliceStepToMethod(String method) {
        return slicer.sliceToMethod(step, method);
    }

    /** Returns the marked step without guards and method bodies, for enumerating candidate calls. */
    public synchronized Term createUnguardedStep() {
        return slicer.removeGuards(step);
    }

    private static Call buildCall(AdapterMethod method, List<EvaluationLog.Marker> markers) {
        Value[] values =
                markers.get(0).values().toArray(new Value[method.parameters().size()]);
        for (int i = 1; i < markers.size() && !(markers.get(i).tag() instanceof CallMarker.Invoke); i++) {
            if (markers.get(i).tag() instanceof CallMarker.Argument argument) {
                values[argument.parameterIndex()] = markers.get(i).values().get(0);
            }
        }
        Map<String, Value> arguments = LinkedHashMap.newLinkedHashMap(values.length);
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                arguments.put(method.parameters().get(i).name(), values[i]);
            }
        }
        return new Call(Call.Kind.ACTION, method.name(), arguments);
    }

    /** Returns the id of the first assignment in {@code markers} that belongs to no method. */
    public static OptionalInt findUnmappedAssignment(List<EvaluationLog.Marker> markers) {
        return markers.stream()
                .filter(marker -> marker.tag() instanceof CallMarker.UnmappedAssignment)
                .mapToInt(marker -> ((CallMarker.UnmappedAssignment) marker.tag()).site())
                .findFirst();
    }
}
