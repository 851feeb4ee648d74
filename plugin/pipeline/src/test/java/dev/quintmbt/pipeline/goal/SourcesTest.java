package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests encodings and line endings of spec files, and error messages with source locations. */
class SourcesTest extends AbstractProjectTest {
    private static final String MAIN = """
            module m {
              import lib.* from "lib"
              var text: str
              action init = text' = "two
            lines"
              action step = text' = other
            }
            // the end""";
    private static final String LIBRARY = "module lib {\n  pure val other = \"a\nb\"\n}\n// the end";

    @ParameterizedTest
    @ValueSource(strings = {"bom", "crlf", "cr", "unfinished"})
    void normalizesBomAndLineEndings(String variant) {
        project.setSharesQuintProcess(false)
                .writeSpec("m.qnt", MAIN + "\n")
                .writeSpec("lib.qnt", LIBRARY + "\n")
                .generate();
        Trace expectedTrace = project.loadTrace("m", "seed1-trace01");
        UnaryOperator<String> applyVariant = text -> switch (variant) {
            case "bom" -> "\uFEFF" + text + "\n";
            case "crlf" -> (text + "\n").replace("\n", "\r\n");
            case "cr" -> (text + "\n").replace("\n", "\r");
            default -> text;
        };
        project.writeSpec("m.qnt", applyVariant.apply(MAIN))
                .writeSpec("lib.qnt", applyVariant.apply(LIBRARY))
                .generate();
        assertThat(project.getLaunchCount()).isEqualTo(2);
        assertThat(project.loadTrace("m", "seed1-trace01")).isEqualTo(expectedTrace);
    }

    @Test
    void rejectsNonUtf8Encoding() {
        assertThat(project.writeFile("src/test/quint/m.qnt", MAIN.getBytes(StandardCharsets.UTF_16))
                        .expectGenerateFailure())
                .contains("src/test/quint/m.qnt is not UTF-8");
    }

    @Test
    void reportsTypeErrorWithSourceLineAndCaret() {
        assertThat(writeModule("\tval größe = 1\n").expectGenerateFailure())
                .contains("m.qnt:2:8: ", "\n  \tval größe = 1\n  \t      ^");
        assertThat(writeModule("  val a = \"😀\" == \"\" and 1 + true > 0\n").expectGenerateFailure())
                .contains("m.qnt:2:25: [QNT000] Couldn't unify", "\n" + " ".repeat(26) + "^^^^^^^^");
    }

    @Test
    void fallsBackToFullParser() {
        // The parser needs lookahead to the closing brace to tell that the minus is unary, not part of the val.
        writeModule("""
                pure def below(n: int): int = {
                  val twice = 2 * n
                  -twice
                }
                run belowTest = below(3) == -6
                """);
        assertThat(project.generateSummary().formatHeadline()).contains("1 test passed");
    }

    @Test
    void reportsLocationOfMissingImport() {
        assertThat(writeModule("  import gone.* from \"gone.qnt\"\n").expectGenerateFailure())
                .contains("m.qnt:2:3: ", "gone.qnt.qnt does not exist", "without \".qnt\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"typescript", "jvm"})
    void reportsRuntimeErrorWithLocationAndTrace(String backend) {
        writeModule("""
                  var n: int
                  action init = n' = 2
                  action shrink = n' = n - n / n
                  action step = any { shrink }
                """).putSettings("backend", backend, "search", "off");
        assertThat(project.expectGenerateFailure())
                .contains("m.qnt:4:28: Division by zero", "^^^^^", "after 2 steps", "2. shrink()\n       n: 1 -> 0");
    }

    @Test
    void failsOnAssumptionThatCannotBeEvaluatedUnlessIgnored() {
        writeModule("  assume all_ = Nat.forall(n => n >= 0)\n  run aTest = true\n");

        assertThat(project.expectGenerateFailure())
                .contains("cannot be evaluated", "m.qnt:2:17", "<ignore>all_</ignore>");
        assertThat(project.putSettings("ignore", "all_").generateSummary().ignored())
                .containsExactly("all_");
    }

    @Test
    void generatesSameTracesWithExternalNode() {
        project.copyExampleSpecs("counter")
                .addSpecEntry("file", "counter.qnt", "expectViolation", "belowThree", "search", "off")
                .generate();
        List<Trace> embeddedTraces = project.loadTraces("counter", "");
        TestProject externalNodeProject = new TestProject(projectDirectory.resolve("other"))
                .copyExampleSpecs("counter")
                .addSpecEntry("file", "counter.qnt", "expectViolation", "belowThree", "search", "off");
        externalNodeProject.putSettings("node", "node").generate();
        assertThat(externalNodeProject.getLaunchCount()).isZero();
        assertThat(externalNodeProject.loadTraces("counter", "")).isNotEmpty().isEqualTo(embeddedTraces);
        assertThat(externalNodeProject
                        .putSettings("node", "no-such-node", "seeds", "2")
                        .expectGenerateFailure())
                .contains("The setting node is no-such-node");
    }
}
