package dev.quintmbt.core.trace;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.io.MemoryGuard;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.StructuralSharing;
import dev.quintmbt.core.value.Value;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads ITF traces written by this plugin or by other tools. */
public final class ItfReader {
    /** The heap that a build needs to read, match and store one step of a small state. */
    private static final long HEAP_BYTES_PER_STEP = 2_500;

    private final String file;
    private final long heapBytes;
    private final ItfValueParser parser;
    private final Map<String, String> meta = new LinkedHashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();
    private final Map<String, Value> latestValues = new HashMap<>();

    private ItfReader(String file, long heapBytes, ItfValueParser parser) {
        this.file = file;
        this.heapBytes = heapBytes;
        this.parser = parser;
    }

    /** @throws SpecException with {@code file}, if the trace is malformed or too large for the heap */
    public static Trace read(String file, InputStream bytes) {
        return read(file, bytes, Runtime.getRuntime().maxMemory());
    }

    static Trace read(String file, InputStream bytes, long heapBytes) {
        List<Trace> traces;
        try {
            traces = ItfValueParser.readAll(file, bytes, parser -> new ItfReader(file, heapBytes, parser).readTrace());
        } catch (OutOfMemoryError e) {
            throw new SpecException(describeHeapShortage(file + " has states that", heapBytes, 4 * heapBytes), e);
        }
        if (traces.size() != 1) {
            throw new SpecException(file + ":1:1: Expected one trace, but the file holds " + traces.size());
        }
        return traces.get(0);
    }

    private Trace readTrace() {
        parser.readObject(name -> {
            switch (name) {
                case "#meta" -> parser.readObject(this::readMetaField);
                case "params" -> parameters.addAll(parser.readArray(ItfValueParser::readText));
                case "states" -> readSteps();
                case Trace.LOOP -> readMetaField(name);
                // "vars" adds no variable that is not already in "states".
                default -> parser.skipValue();
            }
        });
        if (steps.isEmpty()) {
            throw parser.createError("The trace has no \"states\"");
        }
        steps.forEach(step -> parameters.forEach(step.state()::remove));
        return new Trace(meta, steps);
    }

    /** Refuses a trace up front if the later phases of the build would exhaust the heap, which takes much longer. */
    private void readSteps() {
        int stepCount = parser.readArray(_ -> {
                    if (steps.size() < heapBytes / HEAP_BYTES_PER_STEP) {
                        steps.add(readStep());
                        MemoryGuard.checkHeapUsage();
                    } else {
                        parser.skipValue();
                    }
                    return true;
                })
                .size();
        if (stepCount > steps.size()) {
            throw new SpecException(describeHeapShortage(
                    file + " has " + Strings.formatCount(stepCount - 1L, "step") + ", which",
                    heapBytes,
                    2 * HEAP_BYTES_PER_STEP * stepCount));
        }
    }

    private static String describeHeapShortage(String subject, long heapBytes, long suggestedBytes) {
        return subject + " do not fit in a heap of " + (heapBytes >> 20) + " MiB. Give Maven more heap (MAVEN_OPTS=-Xmx"
                + Math.ceilDiv(suggestedBytes, 1L << 30) + "g), or shorten the trace.";
    }

    private void readMetaField(String name) {
        // Other tools use the same key for versions of their own, which are not plain integers.
        if (name.equals(Trace.FORMAT_VERSION) && !parser.isAtInteger()) {
            parser.skipValue();
            return;
        }
        if (name.equals(Trace.FORMAT_VERSION) && !parser.readText().equals(String.valueOf(ItfWriter.FORMAT_VERSION))) {
            throw parser.createError("The trace has format version " + parser.readText()
                    + ", and this release reads version " + ItfWriter.FORMAT_VERSION + ". Upgrade quint-maven-plugin.");
        }
        if (parser.isAtScalar()) {
            meta.put(name, parser.readText());
        } else {
            parser.skipValue();
        }
    }

    private Step readStep() {
        Step step = new Step(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        parser.readObject(name -> {
            if (!name.equals("#meta")) {
                Value value = StructuralSharing.shareUnchanged(parser.readValue(), latestValues.get(name));
                latestValues.put(name, value);
                step.state().put(name, value);
                return;
            }
            parser.readObject(key -> {
                switch (key) {
                    case "calls" -> step.calls().addAll(parser.readArray(ignored -> readCall()));
                    case "picks" -> step.choices().addAll(parser.readArray(ignored -> readChoice()));
                    default -> {
                        if (key.equals("args")
                                || Strings.findNearest(key, List.of("calls")).isPresent()) {
                            throw parser.createError(
                                    "A state's \"#meta\" has \"" + key
                                            + "\", which would be skipped. Write its calls as \"calls\": [{\"action\": ..., \"args\": {...}}]");
                        }
                        parser.skipValue();
                    }
                }
            });
        });
        return step;
    }

    private Call readCall() {
        Map<String, String> stringFields = new HashMap<>();
        Map<String, Value> arguments = new LinkedHashMap<>();
        Map<String, Value> valueFields = new HashMap<>();
        parser.readObject(name -> {
            switch (name) {
                case "args" -> arguments.putAll(parser.readFields());
                case "result" -> valueFields.put(name, parser.readValue());
                case "action", "kind" -> stringFields.put(name, parser.readText());
                default ->
                    throw parser.createError(
                            "A call has \"action\", \"args\", \"result\" and \"kind\", but no \"" + name + "\"");
            }
        });
        String action = stringFields.get("action");
        if (action == null) {
            throw parser.createError("The call has no \"action\"");
        }
        String kind = stringFields.getOrDefault("kind", "action");
        for (Call.Kind candidate : Call.Kind.values()) {
            if (candidate.name().equalsIgnoreCase(kind)) {
                return new Call(candidate, action, arguments, valueFields.get("result"));
            }
        }
        throw parser.createError("Unknown call kind " + kind);
    }

    private Step.Choice readChoice() {
        Value[] pair = parser.readPair().getItems();
        if (!(pair[0] instanceof StrValue name)) {
            throw parser.createError("Expected a name as the first element of an entry in \"picks\"");
        }
        return new Step.Choice(name.getText(), pair[1]);
    }
}
