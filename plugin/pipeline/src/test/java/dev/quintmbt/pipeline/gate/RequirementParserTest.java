package dev.quintmbt.pipeline.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.io.Digest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequirementParserTest {
    private static List<Requirement> parse(String text) {
        return RequirementParser.parse("file", text.lines().toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            '- R2\uFF1AText.'               ; R2
            '- R2\u3000Text.'               ; R2
            '- R2:Text.'                    ; R2
            '- (R2) Text.'                  ; R2
            '- R2\u2014Text.'               ; R2
            '- FR-AUTH-LOGIN-2. Text.'      ; FR-AUTH-LOGIN-2
            '- \uFF32\uFF12. Text.'         ; R2
            '- Req-2: Text.'                ; Req-2
            '- R2, Text.'                   ; R2
            '\u2022 R2. Text.'              ; R2
            '- <a id="r2"></a>R2. Text.'    ; R2
            '- [R2](#r2) Text.'             ; R2
            '- REQ 2: Text.'                ; REQ-2
            '- [x] **R2**: Text.'           ; R2
            '> - R2. Text.'                 ; R2
            '<ul><li>R2. Text.</li></ul>'   ; R2
            '### `R2` Text.'                ; R2
            """)
    void readsIdInAnySpelling(String line, String id) {
        List<Requirement> requirements = parse("- R1. First.\n\n## More\n" + line);

        assertThat(requirements).extracting(Requirement::id).containsExactly("R1", id);
        assertThat(requirements.getLast().text()).endsWith("Text.");
        assertThat(requirements.getLast().line()).isEqualTo(4);
    }

    @Test
    void skipsOrdinaryWordsWithDigits() {
        assertThat(
                        parse(
                                "- R1. First.\n\n## Notes\n- Step 1: open it.\n- Base64 is used.\n- HTTP 404: absent.\n\n~~~\n- R2. Code.\n~~~\n<!-- R3. Old. -->"))
                .extracting(Requirement::id)
                .containsExactly("R1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"- The rule R2: Text.", "| 2 | R2 | Text. |", "Text (R2)."})
    void rejectsIdThatStartsNoRequirement(String line) {
        assertThatThrownBy(() -> parse("- R1. First.\n\n" + line))
                .hasMessageStartingWith("file:3: R2 looks like the id");
    }

    @Test
    void readsNumbersOfOrderedList() {
        assertThat(parse("1. One.\n2. Two.\n\n2.1. Part."))
                .extracting(Requirement::id)
                .containsExactly("1", "2", "2.1");
    }

    @Test
    void acceptsVersionOneHashesUntilTextChanges() {
        String text = "- R1. The `stock` is **never** negative.\n- R2:Dropped by version 1.";
        String versionOneHash =
                Digest.computeShortDigest("The `stock` is **never** negative. - R2:Dropped by version 1.");

        assertThat(parse(text).getFirst().hasHash(versionOneHash)).isTrue();
        assertThat(parse(text.replace("never", "often")).getFirst().hasHash(versionOneHash))
                .isFalse();
        assertThat(parse("- R1. The stock is never negative.").getFirst().computeHash())
                .isEqualTo("ad916fc75566");
    }
}
