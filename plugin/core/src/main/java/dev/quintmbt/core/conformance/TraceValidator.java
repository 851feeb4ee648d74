package dev.quintmbt.core.conformance;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.LogEntry;
import dev.quintmbt.core.transition.FoldOrderDetector;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueDiff;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Validates a recorded run against a spec entry by entry, inferring unrecorded arguments and variables. */
public final class TraceValidator {
    private final AdapterSignature signature;
    private final StepTypeChecker typeChecker;
    private final TransitionMatcher matcher;
    private final Conformance conformance;
    private final FoldOrderDetector foldDetector;

    private StateSet states = new StateSet(List.of(), true);

    public TraceValidator(TransitionMatcher matcher) {
        TransitionReplayer replayer = matcher.getReplayer();
        Model model = replayer.getModel();
        this.signature = replayer.getLabeler().getSignature();
        this.typeChecker = new StepTypeChecker(model, signature);
        this.matcher = matcher;
        this.conformance = Conformance.forRecording(matcher);
        this.foldDetector = new FoldOrderDetector(model);
    }

    /**
     * Validates the next entry and updates the candidate states.
     *
     * @param call the recorded call, or null; its arguments may be incomplete
     * @param observed the variables and views observed after {@code call}
     * @return empty if the spec allows the entry. After a rejection, no further entry can be validated
     * @throws SpecException if a name or a type in the entry does not match the spec
     * @throws Conformance.LimitExceededException if too many states fit the entries
     */
    public Optional<Rejection> validateEntry(@Nullable Call call, Map<String, Value> observed) {
        TransitionPattern observation = new TransitionPattern(null, List.of(), typeChecker.coerceState(observed));
        boolean restarts = call != null && call.kind() == Call.Kind.INIT;
        if (states.isEmpty() || restarts) {
            states = conformance.findInitialStates(
                    call == null || restarts ? observation : TransitionPattern.WILDCARD, _ -> true);
            states.candidates().forEach(candidate -> foldDetector.inspectStep(null, candidate.transition()));
        }
        Optional<Rejection.Reason> reason = call == null || restarts
                ? Optional.empty()
                : applyCall(typeChecker.coerceCall(call, false), observation.state());
        return reason.or(() -> observed.isEmpty() ? Optional.empty() : applyObservation(observation))
                .map(found -> new Rejection(found, states.exhaustive()));
    }

    /**
     * Returns the call of {@code entry}, or null. "init" is a restart unless a method has that name.
     *
     * @throws SpecException if an unrecognized field of {@code entry} holds a call, an argument or a variable
     */
    public @Nullable Call resolveCall(LogEntry entry) {
        String action = entry.action();
        Optional<AdapterMethod> method = Optional.ofNullable(action).flatMap(signature::findMethod);
        Map<String, Value> otherFields = new LinkedHashMap<>(entry.otherFields());
        Value result = method.map(AdapterMethod::result).isPresent() ? otherFields.remove(LogEntry.RESULT) : null;
        otherFields.forEach((name, value) -> typeChecker
                .explainMisplacedField(entry, name, value)
                .ifPresent(advice -> {
                    throw new SpecException("The field \"" + name + "\" would not be checked, but " + advice
                            + ", or rename the field.");
                }));
        if (action == null) {
            return null;
        }
        return action.equals("init") && method.isEmpty()
                ? Call.init(action)
                : new Call(Call.Kind.ACTION, action, entry.arguments(), result);
    }

    /** Returns the detector that has inspected the steps so far. An order-dependent fold may explain a rejection. */
    public FoldOrderDetector getFoldDetector() {
        return foldDetector;
    }

    private Optional<Rejection.Reason> applyCall(Call call, Map<String, Value> observed) {
        TransitionPattern pattern = new TransitionPattern(List.of(call), List.of(), observed);
        StateSet sourceStates = conformance.addSilentSuccessors(states);
        StateSet.Candidate first = sourceStates.candidates().getFirst();
        states = conformance.applyCall(sourceStates, pattern).removeDuplicates();
        Value constant = signature
                .findMethod(call.action())
                .map(AdapterMethod::result)
                .map(AdapterMethod.Result::constant)
                .orElse(null);
        if (call.result() != null && (states.isEmpty() || (constant != null && !constant.isEqualTo(call.result())))) {
            List<Value> allowed =
                    constant != null && !states.isEmpty() ? List.of(constant) : listAllowedResults(sourceStates, call);
            if (!allowed.isEmpty()) {
                return Optional.of(new Rejection.WrongResult(call, allowed));
            }
        }
        if (states.isEmpty()) {
            return Optional.of(
                    first.pendingCalls().isEmpty()
                            ? new Rejection.DisabledCall(matcher.findBlocker(first.state(), pattern))
                            : new Rejection.UnfinishedStep(first.pendingCalls().getFirst()));
        }
        foldDetector.inspectStep(first.state(), states.candidates().getFirst().transition());
        return Optional.empty();
    }

    private List<Value> listAllowedResults(StateSet sourceStates, Call call) {
        return conformance.applyCall(sourceStates, TransitionPattern.of(call.withResult(null))).candidates().stream()
                .map(candidate -> candidate
                        .transition()
                        .calls()
                        .reversed()
                        .get(candidate.pendingCalls().size())
                        .result())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private Optional<Rejection.Reason> applyObservation(TransitionPattern observation) {
        StateSet sourceStates = conformance.addSilentSuccessors(states);
        states = sourceStates.filter(candidate ->
                conformance.diffState(observation, candidate.state()).isEmpty());
        if (states.isEmpty()) {
            List<ValueDiff> nearest = sourceStates.candidates().stream()
                    .map(candidate -> conformance.diffState(observation, candidate.state()))
                    .min(Comparator.comparingInt(List::size))
                    .orElse(List.of());
            return Optional.of(
                    new Rejection.WrongState(nearest, sourceStates.candidates().size()));
        }
        return Optional.empty();
    }
}
