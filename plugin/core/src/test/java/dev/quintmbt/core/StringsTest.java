package dev.quintmbt.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StringsTest {
    @Test
    void escapesControlCharactersAndKeepsText() {
        assertThat(Strings.escapeControlCharacters("\u001b[2J \0 \u009b \ud800 \u2028 \u202e a\rb"))
                .isEqualTo("\\u001b[2J \\u0000 \\u009b \\ud800 \\u2028 \\u202e a\\u000db");
        assertThat(Strings.escapeControlCharacters("\u65e5 \ud83d\ude00 $1 \\\tfirst\r\nsecond"))
                .isEqualTo("\u65e5 \ud83d\ude00 $1 \\\tfirst\nsecond");
        assertThat(Strings.toSingleLine("first\r\nsecond")).isEqualTo("first\\u000d\\nsecond");
    }
}
