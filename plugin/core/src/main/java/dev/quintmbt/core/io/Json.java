package dev.quintmbt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes records as JSON. */
public final class Json {
    /** Enough for the deepest expression that Quint can read, after its operators are inlined. */
    private static final int MAX_DEPTH = 1_000_000;

    private static final JsonMapper MAPPER = createBuilder().build();

    /** Pre-serialized JSON, which is written verbatim. */
    public record Raw(@JsonValue @JsonRawValue String json) {
        public static Raw of(Object value) {
            return new Raw(toJsonString(value));
        }
    }

    private Json() {}

    public static JsonMapper.Builder createBuilder() {
        return JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(MAX_DEPTH)
                                .maxNumberLength(Integer.MAX_VALUE)
                                .build())
                        .streamWriteConstraints(StreamWriteConstraints.builder()
                                .maxNestingDepth(MAX_DEPTH)
                                .build())
                        .build())
                .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY);
    }

    public static String toJsonString(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static byte[] toCompactBytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** Writes {@code value} indented, with LF line endings on every platform. */
    public static byte[] toPrettyBytes(Object value) {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return (MAPPER.writer().with(printer).writeValueAsString(value) + "\n").getBytes(UTF_8);
    }

    /** Empty if {@code file} is missing or corrupt. */
    public static <T> Optional<T> read(Path file, Class<T> type) {
        try {
            return read(Files.readAllBytes(file), type);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    public static <T> Optional<T> read(byte[] json, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(json, type));
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }

    /** @throws JacksonException if {@code json} is malformed */
    public static JsonNode parseTree(String json) {
        return MAPPER.readTree(json);
    }
}
