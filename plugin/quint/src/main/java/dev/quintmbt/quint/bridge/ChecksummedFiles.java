package dev.quintmbt.quint.bridge;

import dev.quintmbt.core.io.AtomicFiles;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Reads and writes cache files with a checksum header, so that corrupt content is detected and can be regenerated. */
public final class ChecksummedFiles {
    private ChecksummedFiles() {}

    /** Returns the body of {@code file}, or an empty array if it is missing or corrupt. */
    public static byte[] read(Path file) {
        try (DataInputStream in = new DataInputStream(new FileInputStream(file.toFile()))) {
            String checksum = in.readUTF();
            byte[] body = in.readAllBytes();
            return checksum.equals(computeChecksum(body)) ? body : new byte[0];
        } catch (IOException _) {
            return new byte[0];
        }
    }

    public static void write(Path file, byte[] body) {
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(buffer)) {
            out.writeUTF(computeChecksum(body));
            out.write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        AtomicFiles.write(file, buffer.toByteArray());
    }

    /** CRC-32 suffices to detect corruption; a digest of several megabytes would be too slow in the child JVM. */
    private static String computeChecksum(byte[] body) {
        CRC32 checksum = new CRC32();
        checksum.update(body);
        return body.length + "-" + checksum.getValue();
    }
}
