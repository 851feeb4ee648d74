package dev.quintmbt.core.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mutated trace or log is either parsed, or rejected with a {@link SpecException} that names the file. */
class ReaderFuzzTest {
    private static final String TRACE = """
            {"#meta":{"format":"ITF","formatVersion":1},"vars":["a","b"],"states":[
            {"#meta":{"index":0,"calls":[{"action":"init","kind":"init"}],"picks":[["x","y"]]},"a":{"#map":[[{"#bigint":"1"},{"#set":[true]}]]},"b":[]},
            {"#meta":{"index":1,"calls":[{"action":"go","args":{"x":{"#tup":[1,"z"]}}}]},"a":{"#map":[]},"b":[{"tag":"T","value":{"f":2}}]}]}
            """;
    private static final String LOG = """
            {"action":"go","args":{"x":[1,2]},"state":{"a":{"#set":[{"#bigint":"7"}]}}}
            {"state":{"b":{"#map":[["k",{"f":false}]]}}}
            """;
    private static final List<String> REPLACEMENTS = List.of(
            "",
            "null",
            "[]",
            "{}",
            "1.5",
            "-1",
            "\"\"",
            "\"#set\"",
            "\"#map\"",
            "\"#bigint\"",
            "true",
            "[[]]",
            "1e999",
            ",");

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "+1", "1-", "1.0", " 1", "\u0661"})
    void rejectsMalformedIntegers(String digits) {
        assertThatThrownBy(() -> readTrace(TRACE.replace("\"#bigint\":\"1\"", "\"#bigint\":\"" + digits + "\"")))
                .hasMessageContaining("Expected an integer");
    }

    private static Trace readTrace(String text) {
        return ItfReader.read("in.json", new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private static void fuzzReader(String validInput, Consumer<String> reader) {
        reader.accept(validInput);
        List<MatchResult> tokens = Pattern.compile("\"[^\"]*\"|\\w+|\\[[^\\[\\]]*]|\\{[^{}]*}|.")
                .matcher(validInput)
                .results()
                .toList();
        List<MatchResult> leaves =
                Pattern.compile("\"[^\"]*\"|\\w+").matcher(validInput).results().toList();
        Random random = new Random(1);
        int rejectedCount = 0;
        for (int iteration = 0; iteration < 5000; iteration++) {
            List<MatchResult> candidates = random.nextBoolean() ? tokens : leaves;
            MatchResult target = candidates.get(random.nextInt(candidates.size()));
            String replacement = random.nextBoolean()
                    ? REPLACEMENTS.get(random.nextInt(REPLACEMENTS.size()))
                    : tokens.get(random.nextInt(tokens.size())).group();
            String mutatedInput = validInput.substring(0, target.start())
                    + replacement
                    + (iteration % 20 == 0 ? "" : validInput.substring(target.end()));
            Throwable thrown = catchThrowable(() -> reader.accept(mutatedInput));
            if (thrown != null) {
                assertThat(thrown)
                        .as(mutatedInput)
                        .isInstanceOf(SpecException.class)
                        .hasMessageContaining("in.json");
                rejectedCount++;
            }
        }
        assertThat(rejectedCount).isBetween(1000, 4999);
    }

    @Test
    void parsesOrRejectsMutatedTraces() {
        fuzzReader(TRACE, ReaderFuzzTest::readTrace);
    }

    @Test
    void parsesOrRejectsMutatedLogs() {
        fuzzReader(
                LOG,
                text -> ItfValueParser.readAll(
                        "in.json", new ByteArrayInputStream(text.getBytes(UTF_8)), LogEntry::read));
    }

    @Test
    void roundTripsTraceWithBomAndExtraWhitespace() {
        String written = new String(ItfWriter.write(readTrace(TRACE)), UTF_8);
        assertThat(readTrace("\uFEFF" + written.replace("\n", "\r\n\r\n\t")).steps())
                .isEqualTo(readTrace(TRACE).steps());
    }

    @Test
    void writesDeeplyNestedValue() {
        Value value = BoolValue.TRUE;
        for (int level = 0; level < 200; level++) {
            value = MapValue.ofPairs(new Value[] {new TupleValue(BoolValue.TRUE, value)});
        }
        Step initialStep = readTrace(TRACE).steps().getFirst();
        byte[] written =
                ItfWriter.write(Trace.of(List.of(new Step(initialStep.calls(), List.of(), Map.of("a", value)))));
        assertThat(new String(written, UTF_8)).contains("{\"#map\":[[true,".repeat(200) + "true");
    }

    @Test
    void reportsFileAndCauseOfReadError() throws IOException {
        InputStream closed = InputStream.nullInputStream();
        closed.close();
        assertThatThrownBy(() -> ItfReader.read("in.json", closed))
                .isInstanceOf(SpecException.class)
                .hasMessage("in.json cannot be read: Stream closed");
    }

    @Test
    void rejectsExcessiveNesting() {
        assertThatThrownBy(() -> readTrace(TRACE.replace("\"b\":[]", "\"b\":" + "[".repeat(100_000))))
                .isInstanceOf(SpecException.class)
                .hasMessageContaining("in.json");
    }
}
