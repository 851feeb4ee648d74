package dev.quintmbt.pipeline.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.Digest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the parsers of the waivers and requirements files. */
class GateFilesTest {
    private static final String WAIVERS = """
            version: 1

            # A comment.
            spec: m
            obligation: action up
            hash: 12ab
            reason: It is not
              built yet.

            requirement: A1
            hash: 34cd
            """;
    private static final String REQUIREMENTS =
            "# Rules\n\n- A1. One\n  thing.\n- A2. Another.\n\n```\n- A1. No rule.\n```\n";

    private static Waivers parseWaivers(String text) {
        return Waivers.parse("file", text.lines().toList());
    }

    private static List<Requirement> parseRequirements(String text) {
        return RequirementParser.parse("file", text.lines().toList());
    }

    @Test
    void readsVersionOne() {
        assertThat(parseWaivers(WAIVERS).entries())
                .extracting(Waivers.Entry::fields)
                .containsExactly(
                        Map.of(
                                "spec",
                                "m",
                                "obligation",
                                "action up",
                                "hash",
                                "12ab",
                                "reason",
                                "It is not built yet."),
                        Map.of("requirement", "A1", "hash", "34cd"));
        assertThatThrownBy(() -> parseWaivers("version: 2")).hasMessageContaining("Upgrade");
    }

    @Test
    void acceptsFieldsInAnyOrder() {
        assertThat(parseWaivers(
                                "hash: 34cd\nrequirement: A1\n\nreason: Why.\nhash: 12ab\nobligation: action up\nspec: m\n")
                        .entries())
                .extracting(entry -> entry.get("hash"))
                .containsExactly("34cd", "12ab");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "- A1. One\n  thing.",
                "## A1: One\n\nthing.",
                "**A1** One thing.",
                "| A1 | One thing. |",
                "1. A1 - One thing."
            })
    void readsRequirementsInAnyMarkup(String text) {
        assertThat(parseRequirements(text))
                .containsExactly(new Requirement("A1", "One thing.", 1, Digest.computeShortDigest("One thing.")));
    }

    @Test
    void parsesCorruptFileOrReportsItsName() {
        assertThat(parseRequirements(REQUIREMENTS)).extracting(Requirement::id).containsExactly("A1", "A2");
        Random random = new Random(1);
        for (int iteration = 0; iteration < 5000; iteration++) {
            assertThat(Stream.of(
                            catchThrowable(() -> parseWaivers(spliceRandomly(WAIVERS, random))),
                            catchThrowable(() -> parseRequirements(spliceRandomly(REQUIREMENTS, random)))))
                    .allMatch(thrown -> thrown == null
                            || (thrown instanceof SpecException
                                    && thrown.getMessage().startsWith("file")));
        }
    }

    private static String spliceRandomly(String text, Random random) {
        return text.substring(0, random.nextInt(text.length())) + text.substring(random.nextInt(text.length()));
    }
}
