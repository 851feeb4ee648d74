package dev.quintmbt.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.pipeline.cache.StaleOutputCleaner;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.bridge.Launcher;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.smt.solver.SolverProcess;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what other hosts do differently, with the closest equivalent that every host has. */
class PortabilityTest extends AbstractProjectTest {
    @Test
    void keepsPathWithAnotherRootAbsolute() throws IOException {
        try (FileSystem otherDrive =
                FileSystems.newFileSystem(projectDirectory.resolve("drive.zip"), Map.of("create", "true"))) {
            assertThat(project.layout.relativize(otherDrive.getPath("/specs/../shared/m.qnt")))
                    .isEqualTo("/shared/m.qnt");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/"})
    @DisabledOnOs(OS.WINDOWS)
    void loadsSpecAndImportByAbsolutePath(String uncPrefix) {
        project.writeSpec("lib.qnt", "module lib { pure val N = 1 }");
        writeModule("import lib.* from \"lib\"\n");
        String directory = uncPrefix + project.resolvePath("src/test/quint");

        try (QuintSession quint = new QuintSession(TestProject.createLauncher(), projectDirectory.resolve("other"))) {
            assertThat(quint.load(directory + "/m.qnt", null).hashes())
                    .containsOnlyKeys(directory + "/m.qnt", directory + "/lib.qnt");
        }
    }

    @Test
    @DisabledOnOs({OS.WINDOWS, OS.MAC})
    void keepsOutputWhoseNameChangedOnlyInCase() throws IOException {
        List.of("cart", "order", "Order")
                .forEach(name -> project.writeFile("target/quint/" + name + "/model.json", new byte[1]));
        Files.createSymbolicLink(project.resolvePath("target/quint/Cart"), Path.of("cart"));

        new StaleOutputCleaner(project.layout)
                .deleteStaleOutputs(
                        Set.of("quint/cart/model.json", "quint/order/model.json"),
                        Set.of("quint/Cart/model.json", "quint/Order/model.json"));

        assertThat(project.resolvePath("target/quint/Cart/model.json")).exists();
        assertThat(project.resolvePath("target/quint/Order/model.json")).exists();
        assertThat(project.resolvePath("target/quint/order")).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void explainsNativeLibraryThatDoesNotLoad() throws IOException {
        Path jar = projectDirectory.resolve("native.jar");
        try (ZipFile original = new ZipFile(
                        TestProject.createLauncher().nativeJar().get().toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (ZipEntry entry : Collections.list(original.entries())) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(new byte[4096]);
            }
        }

        try (QuintSession quint =
                new QuintSession(new Launcher(projectDirectory.resolve("cache"), "0", () -> jar), projectDirectory)) {
            assertThatThrownBy(() -> quint.load("m.qnt", null))
                    .hasMessageContainingAll("invalid ELF header", "glibc 2.29", "-Dquint.node=node")
                    .hasMessageNotContaining("\tat ");
        }
    }

    @Test
    void deletesSolverLibrariesThatKilledBuildsLeft() throws IOException {
        project.writeFile("cache/solver-1/z3/libz3.dll", new byte[1])
                .writeFile("cache/solver-2/libz3.dll", new byte[1]);
        Files.setLastModifiedTime(project.resolvePath("cache/solver-1"), FileTime.fromMillis(0));

        try (SolverProcess solver = new SolverProcess(project.resolvePath("cache"), List::of)) {
            assertThatThrownBy(() -> solver.sendCommands("(check-sat)"))
                    .hasMessageContainingAll("glibc 2.34", "-Dquint.solver=off");
        }
        assertThat(project.resolvePath("cache").toFile().list()).containsExactly("solver-2");
    }
}
