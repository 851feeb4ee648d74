package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.conformance.TransitionPattern;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Interns a spec's states and calls as integers, and memoises the outcomes of each call in each state. States that
 * differ only in a result that nothing reads are one state. Not thread-safe.
 */
public final class TransitionTable {
    private final TransitionMatcher matcher;
    private final Conformance conformance;
    private final List<Variable> unreadResults;
    private final List<Row> rows = new ArrayList<>();
    private final Map<List<Value>, Integer> stateIds = new HashMap<>();
    private final List<InternedCall> calls = new ArrayList<>();
    private final Map<Call, Integer> callIds = new HashMap<>();
    private boolean exhaustive = true;

    /** @param result null if the call has none on this path */
    public record Outcome(@Nullable Value result, int target) {
        public boolean allowsResult(@Nullable Value actual) {
            return actual == null || result == null || result.isEqualTo(actual);
        }
    }

    private record InternedCall(
            Call call, AdapterMethod method, Function<Value[], TransitionMatcher.Matches> findTransitions) {}

    private static final class Row {
        final Value[] state;
        final Map<Integer, List<Outcome>> outcomesByCall = HashMap.newHashMap(2);

        @Nullable
        List<Integer> closure;

        Row(Value[] state) {
            this.state = state;
        }
    }

    public TransitionTable(TransitionMatcher matcher) {
        this.matcher = matcher;
        this.conformance = Conformance.forRecording(matcher);
        this.unreadResults = matcher.getReplayer().getLabeler().getUnreadResultVariables();
    }

    public int internState(Value[] original) {
        Value[] state = original.clone();
        for (Variable result : rows.isEmpty() ? List.<Variable>of() : unreadResults) {
            state[result.index()] = getState(0)[result.index()];
        }
        return stateIds.computeIfAbsent(States.toKey(state), _ -> {
            rows.add(new Row(state));
            return rows.size() - 1;
        });
    }

    /** @param call without a result; of the kind {@code REFUSED} if the spec must forbid it */
    public int internCall(Call call) {
        return callIds.computeIfAbsent(call, _ -> {
            AdapterSignature signature = matcher.getReplayer().getLabeler().getSignature();
            calls.add(new InternedCall(
                    call,
                    signature.findMethod(call.action()).orElseThrow(),
                    matcher.prepareStartingWith(TransitionPattern.of(call.withKind(Call.Kind.ACTION)))));
            return calls.size() - 1;
        });
    }

    public Value[] getState(int state) {
        return rows.get(state).state;
    }

    public int getStateCount() {
        return rows.size();
    }

    /** Returns whether {@code call} leaves every state unchanged. */
    public boolean isReadOnly(int call) {
        return calls.get(call).method().readOnly() || calls.get(call).call().kind() == Call.Kind.REFUSED;
    }

    /** Returns false if a choice had too many values to enumerate, so that outcomes may be missing. */
    public boolean isExhaustive() {
        return exhaustive;
    }

    /** Returns {@code state} and those that the spec can go on to without a call. */
    public List<Integer> getClosure(int state) {
        Row row = rows.get(state);
        if (row.closure == null) {
            StateSet closure = conformance.addSilentSuccessors(StateSet.of(row.state));
            exhaustive &= closure.exhaustive();
            row.closure = closure.candidates().stream()
                    .map(candidate -> internState(candidate.state()))
                    .distinct()
                    .toList();
        }
        return row.closure;
    }

    /** Returns the outcomes of {@code call} in any state of the closure of {@code state}. */
    public List<Outcome> getOutcomes(int state, int call) {
        return !conformance.hasSilentSteps()
                ? getDirectOutcomes(state, call)
                : getClosure(state).stream()
                        .flatMap(source -> getDirectOutcomes(source, call).stream())
                        .distinct()
                        .toList();
    }

    /** @throws SpecException if the spec makes {@code call} only together with others */
    public List<Outcome> getDirectOutcomes(int state, int call) {
        Row row = rows.get(state);
        List<Outcome> outcomes = row.outcomesByCall.get(call);
        if (outcomes == null) {
            outcomes = computeOutcomes(state, calls.get(call));
            row.outcomesByCall.put(call, outcomes);
        }
        return outcomes;
    }

    private List<Outcome> computeOutcomes(int state, InternedCall input) {
        TransitionMatcher.Matches matches = input.findTransitions().apply(getState(state));
        if (input.call().kind() == Call.Kind.REFUSED) {
            exhaustive &= matches.exhaustive() || !matches.transitions().isEmpty();
            return matches.exhaustive() && matches.transitions().isEmpty()
                    ? List.of(new Outcome(null, state))
                    : List.of();
        }
        exhaustive &= matches.exhaustive();
        AdapterMethod.Result result = input.method().result();
        Value constant = result == null ? null : result.constant();
        List<Outcome> outcomes = new ArrayList<>(matches.transitions().size());
        for (Transition transition : matches.transitions()) {
            if (transition.calls().size() > 1) {
                throw new SpecException(
                        "The spec calls " + input.call().action() + " and "
                                + transition.calls().get(1).action()
                                + " in one step, but each call of a history must be a step of its own. Wrap them in one action.");
            }
            outcomes.add(new Outcome(
                    constant != null ? constant : transition.calls().getFirst().result(),
                    internState(transition.state())));
        }
        return outcomes.size() == 1 ? outcomes : outcomes.stream().distinct().toList();
    }
}
