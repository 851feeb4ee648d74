package dev.quintmbt.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JSON files that the build and the test JVM exchange round-trip arbitrary strings. */
class ReplayFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "\", \"status\": \"PASSED", "a\\b\r\n\t\0", "å😀"})
    void roundTripsReplayResult(String text) {
        ReplayResult.Mismatch mismatch = new ReplayResult.Mismatch(text, text + "spec", text + "code");
        ReplayResult result = new ReplayResult(
                new ReplayResult.Comparisons(
                        List.of(0, 2),
                        Map.of(text, List.of("1", "2")),
                        Map.of(),
                        Map.of(),
                        true,
                        new ReplayResult.Adaptation(1, -1, List.of(text))),
                ReplayResult.Status.FAILED,
                text,
                text,
                text,
                2,
                List.of(mismatch),
                text,
                true,
                List.of(),
                new ReplayResult.Exploration(Long.MIN_VALUE, 1, 2, 3, true),
                new ReplayResult.Cause(ReplayResult.Cause.Kind.WRONG_STATE, text, text, text));

        assertThat(Json.read(Json.toCompactBytes(result), ReplayResult.class)).contains(result);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " -Dquint.seeds=1,2", "..\\a b\n#c", "å😀"})
    void roundTripsReplayDescriptor(String text) throws IOException {
        ReplayDescriptor descriptor = new ReplayDescriptor(
                text,
                "report",
                "module",
                " -Pa",
                text,
                "-Db",
                new AdapterDescriptor(
                        Map.of("bank::send", List.of("from", "to")), Map.of("bank::send", text), true, false, true));
        assertThat(Json.read(Json.toCompactBytes(descriptor), ReplayDescriptor.class))
                .contains(descriptor);
    }
}
