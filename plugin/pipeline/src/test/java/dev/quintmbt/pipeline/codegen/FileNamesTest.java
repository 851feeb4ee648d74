package dev.quintmbt.pipeline.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Tests that the names in a spec yield only paths that Windows allows. */
class FileNamesTest extends AbstractProjectTest {
    private static final String COUNTER = "var n: int\naction init = n' = 0\naction step = n' = (n + 1) % 3\n";
    private static final Pattern FORBIDDEN_SEGMENT =
            Pattern.compile("(?i)(con|prn|aux|nul|(com|lpt)\\d)(\\..*)?|.*[<>:\"\\\\|?*].*|.*[. ]");

    @Test
    void avoidsDeviceNamesAndNamesThatDifferInCase() {
        project.writeSpec("devices.qnt", """
                module nul {
                  const LPT1: int
                  type Con = { a: int }
                  type CON = { b: int }
                  type Prn = Com1(Con) | COM1(CON) | PRN
                  type Constants = { c: Prn }
                  var held: Constants
                  action init = held' = { c: PRN }
                  action con = held' = { c: Com1({ a: LPT1 }) }
                  action CoN = held' = { c: COM1({ b: LPT1 }) }
                  action step = any { con, CoN }
                  run auxTest = init.then(con)
                  run AUXTest = init.then(CoN)
                }
                module aux { import nul(LPT1 = 1).* }
                module COM2 { import nul(LPT1 = 2).* }
                """)
                .addSpecEntry("main", "aux", "shareAdapter", "true")
                .addSpecEntry("main", "COM2")
                .addSpecEntry("main", "aux", "name", "lpt9")
                .putSettings("nTraces", "1")
                .scaffoldEchoAdapters()
                .generate();
        project.pinTrace("all");
        assertThat(project.buildAndReplay()).isEmpty();

        List<String> paths = ProjectLayout.listFiles(projectDirectory).stream()
                .map(project.layout::relativize)
                .toList();
        assertThat(paths)
                .contains(
                        "src/test/java/acme/NulAdapter.java",
                        "src/test/quint/pinned/aux_/seed1-trace01.itf.json",
                        "target/quint/COM2_/summary.json",
                        "target/test-classes/quint-traces/lpt9_/traces.bin");
        assertThat(paths)
                .flatMap(path -> List.of(path.split("/")))
                .noneMatch(segment -> FORBIDDEN_SEGMENT.matcher(segment).matches());
        assertThat(paths).map(path -> path.toLowerCase(Locale.ROOT)).doesNotHaveDuplicates();
    }

    @Test
    void rejectsSpecsWhoseClassesDifferOnlyInCase() {
        project.writeSpec("a.qnt", "module a {\n" + COUNTER + "run fuzzTest = init.then(step)\n}\n")
                .writeSpec("b.qnt", "module ascenario {\n" + COUNTER + "}\n");
        assertThat(project.expectGenerateFailure()).contains("Two specs generate AscenarioFuzzTest.java", "<name>");
    }
}
