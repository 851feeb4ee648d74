package dev.quintmbt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in hex. */
public final class Digest {
    private Digest() {}

    public static String of(byte[] bytes) {
        return HexFormat.of().formatHex(createSha256().digest(bytes));
    }

    /** Reads {@code bytes} to their end. */
    public static String of(InputStream bytes) throws IOException {
        MessageDigest digest = createSha256();
        bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** Returns the first 12 hex digits of the digest of {@code text}. */
    public static String computeShortDigest(String text) {
        return of(text).substring(0, 12);
    }

    /** Returns the empty string if {@code file} cannot be read. */
    public static String of(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return of(bytes);
        } catch (IOException _) {
            return "";
        }
    }

    private static MessageDigest createSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
