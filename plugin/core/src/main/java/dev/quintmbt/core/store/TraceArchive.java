package dev.quintmbt.core.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** A spec's binary traces by id. A single file is cheap to copy in each build and to open in each test run. */
public final class TraceArchive {
    public static final String FILE = "traces.bin";

    private TraceArchive() {}

    public static byte[] toBytes(Map<String, byte[]> traces) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> trace : traces.entrySet()) {
                out.writeUTF(trace.getKey());
                out.writeInt(trace.getValue().length);
                out.write(trace.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Map<String, byte[]> read(byte[] archive) throws IOException {
        Map<String, byte[]> traces = new HashMap<>();
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(archive));
        while (in.available() > 0) {
            traces.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
        return traces;
    }
}
