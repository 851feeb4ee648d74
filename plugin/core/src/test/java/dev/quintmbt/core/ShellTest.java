package dev.quintmbt.core;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    -Dtest=CartFuzzTest | -Dtest=CartFuzzTest | -Dtest=CartFuzzTest
                    --seed=0x1.8        | --seed=0x1.8        | --seed=0x1.8
                    :module             | :module             | :module
                    -Dquint.only=cart   | -Dquint.only=cart   | "-Dquint.only=cart"
                    -Pci,mbt            | -Pci,mbt            | "-Pci,mbt"
                    -Pci,!slow          | '-Pci,!slow'        | "-Pci,!slow"
                    --match=^aTest$     | '--match=^aTest$'   | "--match=^aTest$"
                    it's a&b            | 'it'\\''s a&b'      | "it's a&b"
                    C:\\my specs\\      | 'C:\\my specs\\'    | "C:\\my specs\\\\"
                    it's $(id)          | 'it'\\''s $(id)'    | 'it''s $(id)'
                    a"b                 | 'a"b'               | 'a"b'
                    """)
    void quotesWordAsOneLiteralArgument(String word, String expectedPosix, String expectedWindows) {
        assertThat(Shell.POSIX.quoteWord(word)).isEqualTo(expectedPosix);
        assertThat(Shell.WINDOWS.quoteWord(word)).isEqualTo(expectedWindows);
    }
}
