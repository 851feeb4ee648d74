package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Replays the traces of {@code quint run --mbt}, as a team without the plugin would. */
class HandMadeTest {
    private final ObjectMapper json = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> traces() {
        return Stream.of(new File("traces").listFiles())
                .map(file -> DynamicTest.dynamicTest(file.getName(), () -> replay(json.readTree(file))));
    }

    private static void replay(JsonNode trace) {
        Store store = new Store();
        for (JsonNode state : trace.get("states")) {
            JsonNode picks = state.get("mbt::nondetPicks");
            if (picks.at("/user/tag").asString().equals("Some")) {
                store.reserve(picks.at("/user/value").asString());
            } else if (picks.at("/id/tag").asString().equals("Some")) {
                store.cancel(picks.at("/id/value/#bigint").asLong());
            }
            Map<Long, String> held = new TreeMap<>();
            state.at("/reservations/#map")
                    .forEach(entry -> held.put(
                            entry.at("/0/#bigint").asLong(), entry.get(1).asString()));
            assertEquals(held, store.held);
            assertEquals(state.at("/lastStatus/#bigint").asInt(), store.status);
        }
    }
}
