package dev.quintmbt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    @TempDir
    Path directory;

    @Test
    void retriesRefusedRename() throws Exception {
        // No platform renames a file over a directory, which stands in for a file that is open on Windows.
        Path file = Files.createDirectory(directory.resolve("report.html"));
        try (ExecutorService executor = Executors.newSingleThreadExecutor()) {
            Future<?> write = executor.submit(() -> AtomicFiles.write(file, new byte[] {1}));
            while (!write.isDone() && directory.toFile().list().length < 2) {
                Thread.onSpinWait();
            }
            Thread.sleep(20);
            Files.delete(file);
            write.get();
        }
        assertThat(file).hasBinaryContent(new byte[] {1});
    }

    @Test
    void reportsRenameThatStaysRefused() throws IOException {
        Path file = Files.createDirectory(directory.resolve("report.html"));

        assertThatThrownBy(() -> AtomicFiles.write(file, new byte[] {1}))
                .hasMessageContainingAll("Cannot write " + file, "has the file open");
        assertThat(directory.toFile().list()).containsExactly("report.html");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsPermissionsAndLinkWhenReplacingContent() throws IOException {
        Path file = Files.writeString(directory.resolve("shared.xml"), "previous");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(directory.resolve("pom.xml"), file);

        AtomicFiles.replaceContent(link, "next".getBytes(UTF_8));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("next");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("pom.xml", "shared.xml");
    }
}
