package dev.quintmbt.core.trace;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.MinimalPrettyPrinter;

/** Writes a trace as ITF, one state per line. The same trace always gives the same bytes. */
public final class ItfWriter {
    static final int FORMAT_VERSION = 1;

    /** Each nested map adds three JSON levels, so Jackson's default depth limit would reject valid values. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private final JsonGenerator json = JSON.createGenerator(new WriteContext(), buffer);
    private final Trace trace;

    private ItfWriter(Trace trace) {
        this.trace = trace;
    }

    public static byte[] write(Trace trace) {
        ItfWriter writer = new ItfWriter(trace);
        IntStream.range(0, writer.getPartCount()).forEach(writer::writePart);
        return writer.buffer.toByteArray();
    }

    /** Returns the bytes of {@link #write}, which are produced one state at a time. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes an Enumeration.
    public static InputStream openStream(Trace trace) {
        ItfWriter writer = new ItfWriter(trace);
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int partIndex;

            @Override
            public boolean hasMoreElements() {
                return partIndex < writer.getPartCount();
            }

            @Override
            public InputStream nextElement() {
                writer.buffer.reset();
                writer.writePart(partIndex++);
                return new ByteArrayInputStream(writer.buffer.toByteArray());
            }
        });
    }

    /** The parts are the header, each step, and the end. */
    private int getPartCount() {
        return trace.steps().size() + 2;
    }

    private void writePart(int partIndex) {
        if (partIndex == 0) {
            writeHeader();
        } else if (partIndex <= trace.steps().size()) {
            writeStep(partIndex - 1, trace.steps().get(partIndex - 1));
            json.flush();
        } else {
            json.writeEndArray().writeEndObject().writeRaw('\n').close();
        }
    }

    private void writeHeader() {
        json.writeStartObject();
        json.writeObjectPropertyStart("#meta");
        json.writeStringProperty("format", "ITF");
        json.writeNumberProperty(Trace.FORMAT_VERSION, FORMAT_VERSION);
        for (Map.Entry<String, String> entry : new TreeMap<>(trace.meta()).entrySet()) {
            if (!Set.of("format", Trace.FORMAT_VERSION, Trace.LOOP).contains(entry.getKey())) {
                json.writeStringProperty(entry.getKey(), entry.getValue());
            }
        }
        json.writeEndObject();
        Set<String> variables = new TreeSet<>();
        trace.steps().forEach(step -> variables.addAll(step.state().keySet()));
        json.writeName("vars");
        json.writeArray(variables.toArray(String[]::new), 0, variables.size());
        if (trace.getLoopIndex() >= 0) {
            json.writeNumberProperty(Trace.LOOP, trace.getLoopIndex());
        }
        json.writeArrayPropertyStart("states");
    }

    private void writeStep(int index, Step step) {
        json.writeStartObject();
        json.writeObjectPropertyStart("#meta");
        json.writeNumberProperty("index", index);
        json.writeArrayPropertyStart("calls");
        for (Call call : step.calls()) {
            json.writeStartObject();
            json.writeStringProperty("action", call.action());
            if (call.callsMethod()) {
                json.writeObjectPropertyStart("args");
                writeFields(call.arguments());
                json.writeEndObject();
            }
            if (call.result() != null) {
                json.writeName("result");
                writeValue(call.result());
            }
            if (call.kind() != Call.Kind.ACTION) {
                json.writeStringProperty("kind", call.kind().name().toLowerCase(Locale.ROOT));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        if (!step.choices().isEmpty()) {
            json.writeArrayPropertyStart("picks");
            for (Step.Choice choice : step.choices()) {
                writeArray(StrValue.of(choice.name()), choice.value());
            }
            json.writeEndArray();
        }
        json.writeEndObject();
        writeFields(step.state());
        json.writeEndObject();
    }

    private void writeFields(Map<String, Value> fields) {
        for (Map.Entry<String, Value> field : fields.entrySet()) {
            json.writeName(field.getKey());
            writeValue(field.getValue());
        }
    }

    private void writeValue(Value value) {
        switch (value) {
            case BoolValue _ -> json.writeBoolean(BoolValue.isTrue(value));
            case StrValue string -> json.writeString(string.getText());
            case ListValue list -> writeArray(list.getItems());
            case IntValue number ->
                json.writeStartObject()
                        .writeStringProperty("#bigint", number.toDecimalString())
                        .writeEndObject();
            case TupleValue tuple -> writeTaggedArray("#tup", tuple.getItems());
            case SetValue set -> writeTaggedArray("#set", set.getElements());
            case MapValue map -> {
                json.writeStartObject().writeArrayPropertyStart("#map");
                for (int i = 0; i < map.getSize(); i++) {
                    writeArray(map.getKeys().getElement(i), map.getValue(i));
                }
                json.writeEndArray().writeEndObject();
            }
            case RecordValue record -> {
                json.writeStartObject();
                for (int i = 0; i < record.getNames().length; i++) {
                    json.writeName(record.getNames()[i]);
                    writeValue(record.getItems()[i]);
                }
                json.writeEndObject();
            }
            case VariantValue variant -> {
                json.writeStartObject()
                        .writeStringProperty("tag", variant.getLabel())
                        .writeName("value");
                writeValue(variant.getPayload());
                json.writeEndObject();
            }
        }
    }

    private void writeTaggedArray(String tag, Value[] items) {
        json.writeStartObject().writeName(tag);
        writeArray(items);
        json.writeEndObject();
    }

    private void writeArray(Value... items) {
        json.writeStartArray();
        for (Value item : items) {
            writeValue(item);
        }
        json.writeEndArray();
    }

    private static final class WriteContext extends ObjectWriteContext.Base {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            return new StatePerLinePrinter();
        }
    }

    private static final class StatePerLinePrinter extends MinimalPrettyPrinter {
        @Override
        public void beforeArrayValues(JsonGenerator json) {
            if (json.streamWriteContext().getNestingDepth() == 2
                    && "states".equals(json.streamWriteContext().getParent().currentName())) {
                json.writeRaw('\n');
            }
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) {
            json.writeRaw(',');
            beforeArrayValues(json);
        }
    }
}
