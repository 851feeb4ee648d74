package dev.quintmbt.core.trace;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;

/** A streaming parser for JSON with ITF-encoded values. Errors include the file, line and column. */
public final class ItfValueParser {
    private static final int MAX_DEPTH = 200;
    private static final int MAX_DIGITS = 10_000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(MAX_DIGITS)
                    .build())
            .build();

    private final String file;
    private final JsonParser json;
    private final Map<String, StrValue> stringCache = new HashMap<>();

    /** Reads the JSON value that starts at the current token. */
    @FunctionalInterface
    public interface ValueReader<T> {
        T read(ItfValueParser parser);
    }

    /** Reads the value of one field, which starts at the current token. */
    @FunctionalInterface
    public interface FieldReader {
        void read(String name);
    }

    private ItfValueParser(String file, JsonParser json) {
        this.file = file;
        this.json = json;
    }

    /** Reads each top-level JSON value of a file. */
    public static <T> List<T> readAll(String file, InputStream bytes, ValueReader<T> reader) {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), bytes)) {
            ItfValueParser parser = new ItfValueParser(file, json);
            try {
                List<T> results = new ArrayList<>();
                while (json.nextToken() != null) {
                    results.add(reader.read(parser));
                }
                return results;
            } catch (JacksonIOException e) {
                throw e;
            } catch (JacksonException e) {
                throw parser.createError(
                        json.currentLocation(),
                        e.getOriginalMessage().replaceAll(" \\(start marker.*|, from `.*`", ""));
            }
        } catch (JacksonException e) {
            throw new SpecException(file + " cannot be read: " + e.getOriginalMessage(), e);
        }
    }

    public SpecException createError(String message) {
        return createError(json.currentTokenLocation(), message);
    }

    private SpecException createError(TokenStreamLocation location, String message) {
        return new SpecException(
                file + ":" + location.getLineNr() + ":" + Math.max(1, location.getColumnNr()) + ": " + message);
    }

    public int getLineNumber() {
        return json.currentTokenLocation().getLineNr();
    }

    public boolean isAtScalar() {
        return json.currentToken().isScalarValue();
    }

    public void skipValue() {
        json.skipChildren();
    }

    public String readText() {
        if (!isAtScalar()) {
            throw createError("Expected a string");
        }
        return json.getString();
    }

    public void readObject(FieldReader fieldReader) {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw createError("Expected an object");
        }
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            fieldReader.read(name);
        }
    }

    public <T> List<T> readArray(ValueReader<T> itemReader) {
        if (json.currentToken() != JsonToken.START_ARRAY) {
            throw createError("Expected an array");
        }
        List<T> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(itemReader.read(this));
        }
        return items;
    }

    public Map<String, Value> readFields() {
        Map<String, Value> fields = new LinkedHashMap<>();
        readObject(name -> fields.put(name, readValue()));
        return fields;
    }

    /** Parses a variant as a record with a tag and a value, since only its type distinguishes the two. */
    public Value readValue() {
        return switch (json.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> BoolValue.of(json.getBooleanValue());
            case VALUE_STRING -> stringCache.computeIfAbsent(json.getString(), StrValue::of);
            case VALUE_NUMBER_INT -> readInteger();
            case START_ARRAY -> new ListValue(readValues());
            case START_OBJECT -> readObjectValue();
            default -> throw createError("Expected a Quint value, but found " + json.getString());
        };
    }

    /** Reads the value of an unknown field. Empty for null or a float, which are also dropped where nested. */
    public Optional<Value> readOptionalValue() {
        return switch (json.currentToken()) {
            case VALUE_NULL, VALUE_NUMBER_FLOAT -> Optional.empty();
            case START_ARRAY ->
                Optional.of(new ListValue(readArray(ItfValueParser::readOptionalValue).stream()
                        .flatMap(Optional::stream)
                        .toArray(Value[]::new)));
            case START_OBJECT -> {
                Map<String, Value> fields = new HashMap<>();
                readObject(name -> readOptionalValue().ifPresent(value -> fields.put(name, value)));
                yield Optional.of(
                        fields.get("#bigint") instanceof StrValue digits && isInteger(digits.getText())
                                ? IntValue.parse(digits.getText())
                                : RecordValue.of(fields));
            }
            default -> Optional.of(readValue());
        };
    }

    public boolean isAtNull() {
        return json.currentToken() == JsonToken.VALUE_NULL;
    }

    public boolean isAtInteger() {
        return json.currentToken() == JsonToken.VALUE_NUMBER_INT;
    }

    /** Reads an array of exactly two values. */
    public TupleValue readPair() {
        Value[] items = readValues();
        if (items.length != 2) {
            throw createError("Expected an array of a key and a value");
        }
        return new TupleValue(items);
    }

    private Value readObjectValue() {
        String name = json.nextName();
        if (name != null && name.startsWith("#")) {
            json.nextToken();
            Value value = switch (name) {
                case "#bigint" -> readInteger();
                case "#tup" -> new TupleValue(readValues());
                case "#set" -> EnumeratedSet.of(readValues());
                case "#map" -> readMap();
                case "#unserializable" ->
                    throw createError("The tool that wrote this trace could not write " + readText());
                default -> throw createError("Unknown ITF tag " + name);
            };
            if (json.nextToken() != JsonToken.END_OBJECT) {
                throw createError(name + " must be the only field of its object");
            }
            return value;
        }
        Map<String, Value> fields = new HashMap<>();
        for (; name != null; name = json.nextName()) {
            json.nextToken();
            fields.put(name, readValue());
        }
        return RecordValue.of(fields);
    }

    private Value readMap() {
        Value[] pairs = readArray(ItfValueParser::readPair).toArray(Value[]::new);
        MapValue map = MapValue.ofPairs(pairs);
        if (map.getSize() < pairs.length) {
            throw createError("The map has a duplicate key");
        }
        return map;
    }

    private Value readInteger() {
        String digits = readText();
        if (!isInteger(digits)) {
            throw createError("Expected an integer of at most " + Strings.formatCount(MAX_DIGITS, "digit") + ", not "
                    + Strings.abbreviate(digits, 40));
        }
        return IntValue.parse(digits);
    }

    /** The JDK's parsers also accept a plus sign and non-ASCII digits, and a regex is too slow on this hot path. */
    private static boolean isInteger(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        for (int i = start; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return text.length() > start && text.length() - start <= MAX_DIGITS;
    }

    private Value[] readValues() {
        return readArray(ItfValueParser::readValue).toArray(Value[]::new);
    }
}
