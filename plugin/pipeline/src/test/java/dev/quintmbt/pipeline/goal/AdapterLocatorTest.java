package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdapterLocatorTest extends AbstractProjectTest {
    private List<String> findMissingBaseClass() {
        return AdapterLocator.findMissing(
                project.layout, List.of(new GeneratedSpec("m", "acme.Base", true, "acme.MTest")));
    }

    @Test
    void requiresBaseClassThatSuppliesAdapter() {
        assertThat(findMissingBaseClass())
                .singleElement()
                .asString()
                .contains("has no base class", "acme.Base", "quint:scaffold");

        project.writeJavaSource("Base", "abstract class Base {}");
        assertThat(findMissingBaseClass())
                .singleElement()
                .asString()
                .contains("acme.Base must supply the adapter", "newAdapter()");

        project.writeJavaSource(
                "Base", "abstract class Base { protected MAdapter newAdapter() { return new MAdapter(); } }");
        assertThat(findMissingBaseClass()).isEmpty();
    }
}
