package dev.quintmbt.core.linearizability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.StoredModels;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryReaderTest {
    private static final String INVOKE = "{'process': 0, 'type': 'invoke', 'action': 'read', 'args': {'key': 1}}";
    private static final String OK = "{'process': 0, 'type': 'ok', 'result': 2}";

    private static List<Operation> readHistory(String text) {
        return HistoryReader.read(
                "h.jsonl",
                new ByteArrayInputStream(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8)),
                StoredModels.createReplayer("shelves"));
    }

    @Test
    void readsEveryOutcomeFromFileWithBomCrlfAndBlankLines() {
        String text = String.join(
                "\r\n",
                "\uFEFF" + INVOKE,
                "",
                OK,
                INVOKE,
                "{'process': 0, 'type': 'fail', 'time': 1.5, 'error': null}",
                " ",
                INVOKE,
                "{'process': 0, 'type': 'info'}",
                INVOKE,
                "");
        assertThat(readHistory(text))
                .map(operation -> operation.invokedAt() + " " + operation.formatLabel())
                .containsExactly("1 read(1) -> 2", "4 read(1) failed", "7 read(1) -> ?", "9 read(1) -> ?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'process': 1, 'type': 'ok'} | has no running call
            {'process': 0, 'type': 'invoke', 'action': 'read'} | its call of line 1 is running
            {'process': 0, 'type': 'okay'} | no event type "okay"
            {'type': 'ok'} | needs a "process"
            {'process': null, 'type': 'ok'} | needs a "process"
            {'process': 1, 'type': 'invoke'} | needs an "action"
            {'process': 1, 'type': 'invoke', 'action': 'raed'} | no action raed
            {'process': 1, 'type': 'invoke', 'action': 'read', 'key': 1} | Put it in "args"
            {'process': 1, 'type': 'invoke', 'action': 'read', 'args': {'key': 'a'}} | not of its type
            {'process': 1, 'type': 'invoke', 'action': 'read', 'result': 1} | has no "result"
            {'process': 0, 'type': 'ok', 'result': 'many'} | the result of read
            {'process': 0, 'type': 'ok', 'value': 1} | "value" would not be checked
            {'process': 0, 'type': 'ok', 'action': 'take'} | ends take
            {'process': 0, 'type': 'ok'} {'process': 0, 'type': 'ok'} | two events
            {'process': 0, 'type': | end-of-input
            [1] | Expected an object
            """)
    void rejectsMalformedEventWithLineAndCause(String event, String cause) {
        assertThatThrownBy(() -> readHistory(INVOKE + "\n" + event))
                .isInstanceOf(SpecException.class)
                .hasMessageStartingWith("h.jsonl:2:")
                .hasMessageContaining(cause);
    }
}
