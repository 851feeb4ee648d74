package dev.quintmbt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class InvocationTest {
    @Test
    void quotesProfilesAsOneShellArgument() {
        assertThat(Invocation.of(false, List.of("mbt", "ci"), List.of(), List.of())
                        .profiles())
                .isEqualTo(" -Pci,mbt");
        assertThat(Invocation.of(false, List.of("$(id)"), List.of("slow"), List.of())
                        .profiles())
                .isEqualTo(" '-P$(id),!slow'");
    }

    @Test
    void omitsBuildToolProperties() {
        List<String> propertyNames =
                List.of("variant", "test", "testUser", "quint.seeds", "maven.repo.local", "db.password");
        assertThat(Invocation.of(false, List.of(), List.of(), propertyNames))
                .isEqualTo(new Invocation(false, "", "-Ddb.password, -DtestUser, -Dvariant"));
    }
}
