package dev.quintmbt.pipeline.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.conformance.Conformance;
import dev.quintmbt.core.conformance.StateSet;
import dev.quintmbt.core.conformance.TransitionMatcher;
import dev.quintmbt.core.conformance.TransitionPattern;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.testing.CacheFixture;
import dev.quintmbt.pipeline.testing.Specs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the state sets of an adaptive replay with those of a naive Java model of the same cache. */
class ConformanceOracleTest {
    @TempDir
    Path directory;

    /** @param pending the stores whose outcome is unknown, each as a key and a value */
    private record World(Map<Integer, Integer> entries, List<List<Integer>> pending) {}

    @Test
    void keepsExactlyTheStatesThatFit() throws IOException {
        Path file = Files.writeString(directory.resolve("m.qnt"), "module m {\n" + CacheFixture.BODY + "}");

        Model model = Specs.linkModel(
                file,
                Settings.read(
                                new LayeredSettings(List.of(
                                        Map.of("main", "m", "returns", "lastResult", "internal", "victim, expire"))),
                                "acme",
                                0)
                        .selection());
        Conformance conformance =
                Conformance.forReplay(new TransitionMatcher(new TransitionReplayer(model)), (_, _) -> Set.of());
        int rejectionCount = 0;
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            StateSet states = conformance.findInitialStates(TransitionPattern.WILDCARD, _ -> true);
            Set<World> worlds = Set.of(new World(Map.of(), List.of()));
            for (int step = 0; step < 10 && !worlds.isEmpty(); step++) {
                int key = 1 + random.nextInt(3);
                int value = 10 + 10 * random.nextInt(2);
                List<Call> store = List.of(new Call(
                        Call.Kind.ACTION, "store", Map.of("key", IntValue.of(key), "value", IntValue.of(value))));
                int choice = random.nextInt(6);
                if (choice == 0) {
                    states = conformance.applyUnknownOutcome(states, store);
                    worlds = worlds.stream()
                            .map(world -> new World(
                                    world.entries(),
                                    Stream.concat(world.pending().stream(), Stream.of(List.of(key, value)))
                                            .toList()))
                            .collect(Collectors.toSet());
                } else if (choice < 4) {
                    states = conformance.applyInputs(states, store, List.of()).orElseThrow();
                    worlds = worlds.stream()
                            .flatMap(world -> applyStore(world, key, value))
                            .collect(Collectors.toSet());
                } else {
                    Integer loaded = random.nextBoolean() ? value : null;
                    String result = loaded == null ? "Miss" : "Hit(" + loaded + ")";
                    states = conformance
                            .applyInputs(
                                    states,
                                    List.of(new Call(Call.Kind.ACTION, "load", Map.of("key", IntValue.of(key)))),
                                    List.of())
                            .orElseThrow()
                            .filter(candidate -> String.valueOf(candidate
                                            .transition()
                                            .calls()
                                            .getFirst()
                                            .result())
                                    .equals(result));
                    worlds = worlds.stream()
                            .filter(world -> Objects.equals(world.entries().get(key), loaded))
                            .collect(Collectors.toSet());
                }
                states = conformance.addSilentSuccessors(states);
                worlds = computeClosure(worlds);

                assertThat(states.candidates().stream()
                                .map(candidate -> model.toValuesByName(candidate.state())
                                        .get("entries")
                                        .toString())
                                .collect(Collectors.toSet()))
                        .as("seed %d, step %d", seed, step)
                        .isEqualTo(worlds.stream()
                                .map(ConformanceOracleTest::printEntries)
                                .collect(Collectors.toSet()));
            }
            rejectionCount += worlds.isEmpty() ? 1 : 0;
        }
        assertThat(rejectionCount).isBetween(30, 290);
    }

    private static Stream<World> applyStore(World world, int key, int value) {
        boolean isFull = world.entries().size() == 2 && !world.entries().containsKey(key);
        return (isFull ? world.entries().keySet() : Set.of(key)).stream().map(victim -> {
            Map<Integer, Integer> entries = new TreeMap<>(world.entries());
            entries.remove(victim);
            entries.put(key, value);
            return new World(entries, world.pending());
        });
    }

    private static Set<World> computeClosure(Set<World> worlds) {
        Set<World> closure = new HashSet<>(worlds);
        for (World world : worlds) {
            Map<Integer, Integer> expired = new TreeMap<>(world.entries());
            expired.remove(3);
            closure.add(new World(expired, world.pending()));
            for (List<Integer> store : world.pending()) {
                List<List<Integer>> remaining = new ArrayList<>(world.pending());
                remaining.remove(store);
                applyStore(new World(world.entries(), remaining), store.get(0), store.get(1))
                        .forEach(closure::add);
            }
        }
        return closure.size() == worlds.size() ? closure : computeClosure(closure);
    }

    private static String printEntries(World world) {
        return new TreeMap<>(world.entries())
                .entrySet().stream()
                        .map(entry -> entry.getKey() + " -> " + entry.getValue())
                        .collect(joining(", ", "Map(", ")"));
    }
}
