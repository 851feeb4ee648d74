package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.store.ReplayResult;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.Refusal;
import dev.quintmbt.junit.SpecAdapter;
import dev.quintmbt.junit.SpecBinding;
import dev.quintmbt.junit.UnknownOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Executes the steps of a trace once, with a new adapter for each {@code init}. It expects the trace's own states until
 * the code has a choice. From then on it is adaptive: a {@link StateTracker} holds every state that fits.
 */
public final class TraceExecutor<A extends SpecAdapter<S, C>, S, C> {
    /** Replaces an internal step, and one that no allowed call could replace. The state is still compared. */
    static final List<Call> NO_CALL = List.of(Call.stutter("(no call)"));

    private final SpecBinding<A, S, C> binding;
    private final Callable<? extends A> adapterFactory;
    private final Purpose purpose;
    private final ComparisonCoverage coverage;
    private final List<Step> executedSteps = new ArrayList<>();
    private final List<Integer> unknownStepIndices = new ArrayList<>();
    private final Set<String> obligations = new TreeSet<>();
    private List<Step> steps;
    private @Nullable AdapterSession<A, S, C> session;
    private @Nullable StateTracker tracker;
    private int stepIndex;
    private int initStepIndex;
    private int firstAdaptiveIndex = -1;
    private int divergentIndex = -1;
    private boolean lastQueried;
    private boolean comparedCall;
    private String currentMethodName = "init";
    private AtomicReference<HangWatchdog.@Nullable AdapterCall> currentCall = new AtomicReference<>();

    public enum Purpose {
        /** Records what is compared, for the obligations. */
        REPLAY,
        FUZZ,
        /** Skips a call that is not allowed, where the others replace it. */
        SHRINK
    }

    @FunctionalInterface
    public interface Factory {
        TraceExecutor<?, ?, ?> createExecutor(List<Step> steps, Purpose purpose);
    }

    public TraceExecutor(
            SpecBinding<A, S, C> binding, Callable<? extends A> adapterFactory, List<Step> steps, Purpose purpose) {
        this.binding = binding;
        this.adapterFactory = adapterFactory;
        this.steps = steps;
        this.purpose = purpose;
        this.coverage = new ComparisonCoverage(purpose == Purpose.REPLAY);
    }

    /** Makes {@code reference} hold the adapter call in progress, and null between steps. */
    void publishCallsTo(AtomicReference<HangWatchdog.@Nullable AdapterCall> reference) {
        currentCall = reference;
    }

    private void enterMethod(String methodName) {
        currentMethodName = methodName;
        // A release store needs no fence, unlike a volatile one.
        currentCall.setRelease(new HangWatchdog.AdapterCall(
                methodName, executedSteps.size() - 1, executedSteps.getLast(), Thread.currentThread(), session));
    }

    public boolean isDone() {
        return stepIndex == steps.size();
    }

    public Step peekNextStep() {
        return steps.get(stepIndex);
    }

    /** Makes the next step the last one. */
    void truncate() {
        steps = steps.subList(0, stepIndex + 1);
    }

    /** Makes the calls of the next step and observes the state. Returns null on success. */
    public @Nullable Failure executeNextStep() {
        Step step = peekNextStep();
        executedSteps.add(step);
        try {
            Failure failure = step.calls().getFirst().kind() == Call.Kind.INIT ? restart(step) : makeCalls(step);
            failure = failure != null ? failure : observeState();
            stepIndex += failure == null ? 1 : 0;
            return failure;
        } catch (Throwable e) {
            return Failure.thrown(stepIndex, currentMethodName, e);
        } finally {
            currentCall.setRelease(null);
        }
    }

    /** Executes all steps and closes the adapter. Returns the first failure, or null. */
    @Nullable
    Failure runAll() {
        Failure failure = null;
        while (failure == null && !isDone()) {
            failure = executeNextStep();
        }
        Failure closeFailure = close();
        return failure != null ? failure : closeFailure;
    }

    /** Closes the adapter, if one is open. */
    public @Nullable Failure close() {
        try {
            closeAdapter();
            return null;
        } catch (Throwable e) {
            return Failure.thrown(executedSteps.size() - 1, currentMethodName, e);
        } finally {
            currentCall.setRelease(null);
        }
    }

    private void closeAdapter() throws Throwable {
        AdapterSession<A, S, C> openSession = session;
        if (openSession != null) {
            enterMethod("close");
            session = null;
            openSession.close();
        }
    }

    private @Nullable Failure restart(Step step) throws Throwable {
        closeAdapter();
        enterMethod("init");
        initStepIndex = stepIndex;
        if (isAdaptive() || binding.getStoredSpec().getDescriptor().adapter().hasInternalChoices()) {
            startTracking(step.state());
        }
        A adapter = adapterFactory.call();
        session = new AdapterSession<>(binding, adapter, adapter.stepTimeout());
        SpecState<S> initial = binding.createState(step.state());
        coverage.setInitialState(initial);
        enterMethod("init");
        requireNonNull(session).init(initial);
        return null;
    }

    private void startTracking(Map<String, Value> state) {
        tracker = new StateTracker(binding.getStoredSpec(), state, purpose == Purpose.REPLAY);
        firstAdaptiveIndex = isAdaptive() ? firstAdaptiveIndex : stepIndex;
    }

    private @Nullable Failure makeCalls(Step step) throws Throwable {
        List<Call> calls = tracker == null ? step.calls() : selectCalls(tracker, step.calls());
        boolean isOutcomeUnknown = false;
        for (int i = 0; i < calls.size() && calls.get(i).callsMethod(); i++) {
            Call call = calls.get(i);
            enterMethod(call.action());
            try {
                Value result = requireNonNull(session).invoke(call);
                Failure failure = call.kind() == Call.Kind.REFUSED
                        ? Failure.thrown(stepIndex, currentMethodName, new Failure.MissingRefusalError())
                        : result == null ? null : compareResult(call, i, result);
                if (failure != null) {
                    return failure;
                }
            } catch (Refusal e) {
                if (call.kind() != Call.Kind.REFUSED) {
                    throw e;
                }
            } catch (UnknownOutcome _) {
                isOutcomeUnknown = true;
            }
        }
        if (isOutcomeUnknown) {
            applyUnknownOutcome(calls);
        } else if (tracker != null && !calls.equals(NO_CALL)) {
            tracker.finishStep(false);
            setExecutedStep(tracker.getCalls(), tracker.getOutcomeState());
        }
        return null;
    }

    private void applyUnknownOutcome(List<Call> calls) {
        unknownStepIndices.add(stepIndex);
        setExecutedStep(
                calls.stream().map(call -> call.withResult(null)).toList(),
                executedSteps.getLast().state());
        if (tracker == null) {
            startTracking(steps.get(stepIndex - 1).state());
            if (!requireNonNull(tracker).startStep(calls, peekNextStep().choices())) {
                throw new IllegalStateException("The outcome is unknown, and the spec's step cannot make this call.");
            }
        }
        tracker.finishStep(true);
    }

    private List<Call> selectCalls(StateTracker states, List<Call> planned) {
        boolean isInternal = planned.getFirst().kind() == Call.Kind.INTERNAL;
        boolean isStarted =
                !isInternal && states.startStep(planned, peekNextStep().choices());
        if (!isStarted && !isInternal && purpose != Purpose.SHRINK) {
            divergentIndex = divergentIndex < 0 ? stepIndex : divergentIndex;
            isStarted = states.startRandomStep(
                    new SplitMix64Random(Trace.of(List.of(peekNextStep())).computeFingerprint() + stepIndex));
        }
        List<Call> calls = isStarted ? states.getCalls() : NO_CALL;
        setExecutedStep(
                calls,
                isStarted
                        ? states.getOutcomeState()
                        : executedSteps.get(stepIndex - 1).state());
        return calls;
    }

    private void setExecutedStep(List<Call> calls, Map<String, Value> state) {
        boolean hasPicks = tracker != null && calls.getFirst().kind() == Call.Kind.ACTION;
        executedSteps.set(
                stepIndex,
                new Step(
                        calls,
                        hasPicks
                                ? requireNonNull(tracker).getInputPicks()
                                : peekNextStep().choices(),
                        state));
    }

    private @Nullable Failure compareResult(Call call, int callIndex, Value actual) {
        if (call.result() == null && tracker == null) {
            return null;
        }
        String variable = requireNonNull(binding.getMethods().getResultVariable(call));
        List<Value> allowed = tracker != null
                ? tracker.applyResult(callIndex, actual)
                : actual.equals(call.result()) ? List.of() : List.of(requireNonNull(call.result()));
        if (!allowed.isEmpty()) {
            return Failure.wrongResult(stepIndex, call, new Observation.Mismatch(variable, allowed, actual));
        }
        coverage.recordVariable(variable, actual);
        comparedCall = true;
        return null;
    }

    private @Nullable Failure observeState() throws Throwable {
        enterMethod("observe");
        List<SpecState<S>> candidates = tracker == null
                ? List.of(binding.createState(peekNextStep().state()))
                : tracker.listVisibleStates().stream().map(binding::createState).toList();
        boolean last = stepIndex + 1 == steps.size()
                || steps.get(stepIndex + 1).calls().get(0).kind() == Call.Kind.INIT;
        Observation<S> observation =
                requireNonNull(session).observe(() -> new Observation<>(candidates, last, coverage, Set.of()));
        List<Observation.Mismatch> mismatches = observation.finishObservation();
        lastQueried |= observation.wasLastQueried();
        List<Call> calls = executedSteps.getLast().calls();
        if (!mismatches.isEmpty()) {
            return Failure.wrongState(stepIndex, calls.getLast().action(), mismatches, session.getSettleTime());
        }
        if (tracker != null) {
            tracker.retainStates(observation.getCandidates().stream()
                    .map(SpecState::getValues)
                    .collect(Collectors.toSet()));
            setExecutedStep(calls, observation.getCandidates().getFirst().getValues());
        }
        if (observation.hasComparison() || comparedCall) {
            coverage.markCovered(initStepIndex, stepIndex);
            obligations.addAll(tracker == null ? Set.of() : tracker.findCertainObligations());
        }
        comparedCall = false;
        return null;
    }

    /** Returns the steps that were started, with the calls that were really made. */
    public List<Step> getExecutedSteps() {
        return executedSteps;
    }

    /** Returns whether the adapter called {@code isLast}, so that a truncated trace may be invalid for it. */
    boolean dependsOnLastState() {
        return lastQueried;
    }

    boolean isAdaptive() {
        return firstAdaptiveIndex >= 0;
    }

    List<Integer> getUnknownStepIndices() {
        return unknownStepIndices;
    }

    boolean isExhaustive() {
        return tracker == null || tracker.isExhaustive();
    }

    /** Returns whether the adapter has methods that return, and the trace happens to call none of them. */
    public boolean lacksReturningCall() {
        Set<String> returningMethods =
                binding.getStoredSpec().getDescriptor().adapter().results().keySet();
        return !returningMethods.isEmpty()
                && steps.stream().flatMap(step -> step.calls().stream()).noneMatch(call -> call.result() != null);
    }

    /** Returns the reason why a passing replay is vacuous, or empty if it is not. */
    public Optional<String> explainVacuity() {
        if (coverage.getCoveredSteps().isEmpty()) {
            return Optional.of("compared nothing");
        }
        boolean hasMethodCall = false;
        for (int i = 0; i < executedSteps.size(); i++) {
            if (executedSteps.get(i).calls().get(0).callsMethod()) {
                if (coverage.getCoveredSteps().get(i)) {
                    return Optional.empty();
                }
                hasMethodCall = true;
            }
        }
        return hasMethodCall
                ? Optional.of("compared only the initial state")
                : divergentIndex < 0 ? Optional.empty() : Optional.of("found no call that every possible state allows");
    }

    public ReplayResult.Comparisons toComparisons() {
        return coverage.toComparisons(
                isAdaptive()
                        ? new ReplayResult.Adaptation(firstAdaptiveIndex, divergentIndex, List.copyOf(obligations))
                        : null);
    }
}
