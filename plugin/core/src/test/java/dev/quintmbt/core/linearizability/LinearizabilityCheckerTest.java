package dev.quintmbt.core.linearizability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.conformance.TransitionPattern;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the checker with {@link PermutationOracle} on seeded random histories. */
class LinearizabilityCheckerTest {
    private static final int SEED_COUNT = 1_500;

    private final TransitionMatcher matcher = new TransitionMatcher(StoredModels.createReplayer("shelves"));
    private final StateSet initialStates =
            Conformance.forRecording(matcher).findInitialStates(TransitionPattern.WILDCARD, _ -> true);
    private final LinearizabilityChecker checker = new LinearizabilityChecker(matcher, initialStates, 100_000);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsTheEndStatesOfAllPermutations(boolean timesWholeProcesses) {
        TransitionTable table = new TransitionTable(matcher);
        int violationCount = 0;
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            List<Operation> history = timesWholeProcesses ? widenTimes(generateHistory(seed)) : generateHistory(seed);
            Set<List<Integer>> expected = PermutationOracle.findEndStates(history);
            Verdict verdict = checker.findEndStates(history, table);
            if (expected.isEmpty()) {
                violationCount++;
                assertThat(verdict).as("seed %d: %s", seed, history).isInstanceOf(Verdict.Violation.class);
            } else {
                assertThat(verdict)
                        .as("seed %d: %s", seed, history)
                        .isInstanceOfSatisfying(
                                Verdict.Linearizable.class,
                                found -> assertThat(found.endStates().stream().map(this::toCounts))
                                        .as("%s", history)
                                        .hasSameElementsAs(expected));
            }
        }
        assertThat(violationCount).isBetween(SEED_COUNT / 10, SEED_COUNT * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void reportsTheShortestUnexplainedPrefix(boolean isPartitioned) {
        for (int seed = 0; seed < SEED_COUNT; seed++) {
            List<Operation> history = generateHistory(seed);
            Verdict verdict = checker.checkHistory(history, isPartitioned ? "key" : null);
            assertThat(verdict)
                    .as("seed %d: %s", seed, history)
                    .isInstanceOf(
                            PermutationOracle.findEndStates(history).isEmpty()
                                    ? Verdict.Violation.class
                                    : Verdict.Linearizable.class);
            if (verdict instanceof Verdict.Violation violation) {
                List<Operation> partition = history.stream()
                        .filter(operation -> !isPartitioned
                                || operation.call().arguments().get("key").equals(violation.partition()))
                        .toList();
                List<Operation> expected = LongStream.range(0, 100)
                        .mapToObj(time -> truncateHistory(partition, time))
                        .filter(prefix ->
                                PermutationOracle.findEndStates(prefix).isEmpty())
                        .findFirst()
                        .orElseThrow();
                assertThat(violation.prefix())
                        .as("seed %d", seed)
                        .isEqualTo(expected)
                        .contains(violation.unexplained());
            }
        }
    }

    @Test
    void isUndecidedAtTheLimit() {
        List<Operation> history = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            history.add(new Operation(
                    "p" + i, createCall(i % 2 == 0 ? "store" : "take", 0), Operation.Outcome.RETURNED, 0, 1));
        }
        history.add(new Operation(
                "p0", createCall("read", 0).withResult(IntValue.of(7)), Operation.Outcome.RETURNED, 2, 3));
        assertThat(new LinearizabilityChecker(matcher, initialStates, 10).checkHistory(history, null))
                .isEqualTo(new Verdict.Undecided(Verdict.Limit.CONFIGURATIONS));
        assertThat(checker.checkHistory(history, null)).isInstanceOf(Verdict.Violation.class);
    }

    private List<Integer> toCounts(Value[] state) {
        MapValue counts = (MapValue)
                matcher.getReplayer().getModel().toValuesByName(state).get("counts");
        return Stream.of(counts.getValues()).map(PermutationOracle::toInt).toList();
    }

    private static List<Operation> truncateHistory(List<Operation> history, long time) {
        return history.stream()
                .filter(operation -> operation.invokedAt() <= time)
                .map(operation -> operation.completedAt() <= time
                        ? operation
                        : new Operation(
                                operation.process(),
                                operation.call().withResult(null),
                                Operation.Outcome.UNKNOWN,
                                operation.invokedAt(),
                                Operation.NEVER))
                .toList();
    }

    /** Gives all operations the same interval, so that only program order constrains them. */
    private static List<Operation> widenTimes(List<Operation> history) {
        return history.stream()
                .map(operation -> new Operation(
                        operation.process(),
                        operation.call(),
                        operation.outcome(),
                        0,
                        operation.completedAt() == Operation.NEVER ? Operation.NEVER : 1))
                .toList();
    }

    /** Returns up to seven operations of three processes, in order of invocation. */
    private static List<Operation> generateHistory(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Operation> history = new ArrayList<>();
        Map<Integer, Integer> pendingIndices = new HashMap<>();
        int size = random.nextInt(2, 8);
        for (long time = 0; history.size() < size || !pendingIndices.isEmpty(); ) {
            int process = random.nextInt(3);
            Integer index = pendingIndices.remove(process);
            if (index != null) {
                history.set(index, completeOperation(history.get(index), time++, random));
            } else if (history.size() < size) {
                pendingIndices.put(process, history.size());
                Call call = createCall(
                        List.of("store", "store", "take", "read").get(random.nextInt(4)), random.nextInt(4) / 3);
                history.add(new Operation("p" + process, call, Operation.Outcome.UNKNOWN, time++, Operation.NEVER));
            }
        }
        return history;
    }

    private static Operation completeOperation(Operation invoked, long time, SplittableRandom random) {
        Call call = invoked.call();
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> invoked;
            case 3 -> new Operation(invoked.process(), call, Operation.Outcome.FAILED, invoked.invokedAt(), time);
            case 4 -> new Operation(invoked.process(), call, Operation.Outcome.REFUSED, invoked.invokedAt(), time);
            default -> {
                int result = call.action().equals("take") ? random.nextInt(1, 3) : random.nextInt(3);
                Call returned = call.action().equals("store") ? call : call.withResult(IntValue.of(result));
                yield new Operation(invoked.process(), returned, Operation.Outcome.RETURNED, invoked.invokedAt(), time);
            }
        };
    }

    private static Call createCall(String action, int key) {
        return new Call(Call.Kind.ACTION, action, Map.of("key", IntValue.of(key)));
    }
}
