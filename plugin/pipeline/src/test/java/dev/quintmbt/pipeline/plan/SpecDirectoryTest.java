package dev.quintmbt.pipeline.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import org.junit.jupiter.api.Test;

class SpecDirectoryTest extends AbstractProjectTest {
    private static final byte[] SPEC = """
            module m {
              var n: int
              action init = n' = 0
              action toggle = n' = 1 - n
              action step = toggle
            }
            """.getBytes(UTF_8);

    @Test
    void usesAlternativeDirectoryForSpecsPinsAndWaivers() {
        project.writeFile(".quint/specs/m.qnt", SPEC).generate();
        project.pinTrace("all");

        assertThat(project.log).contains("Checking .quint/specs/m.qnt");
        assertThat(project.resolvePath(".quint/specs/pinned/m")).isNotEmptyDirectory();
        assertThat(project.resolvePath("src/test/quint")).doesNotExist();
        project.writeFile(".quint/specs/waivers.txt", "no field".getBytes(UTF_8));
        assertThatThrownBy(project::runGate).hasMessageContaining(".quint/specs/waivers.txt");
    }

    @Test
    void warnsIfDefaultDirectoryShadowsAlternative() {
        project.writeFile(".quint/specs/other.qnt", SPEC).writeFile("src/test/quint/m.qnt", SPEC);
        project.runCheck();

        assertThat(String.join("\n", project.log))
                .contains("The specs in .quint/specs are not checked", "Checking src/test/quint/m.qnt")
                .doesNotContain("other.qnt");
    }

    @Test
    void prefersSettingWithoutWarning() {
        project.writeFile(".quint/specs/other.qnt", SPEC).writeFile("src/test/quint/m.qnt", SPEC);
        project.putSettings("specDirectory", ".quint/specs").runCheck();

        assertThat(String.join("\n", project.log))
                .contains("Checking .quint/specs/other.qnt")
                .doesNotContain("not checked", "m.qnt");
    }
}
