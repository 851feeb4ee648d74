package dev.quintmbt.core.trace;

import dev.quintmbt.core.trace.BinaryTraceReader.NodeKind;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.io.ByteArrayOutputStream;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Encodes traces for {@link BinaryTraceReader}. Equal traces give the same bytes, regardless of object sharing. */
@SuppressWarnings("EnumOrdinal") // Only the release that encoded a trace reads it.
public final class BinaryTraceWriter {
    private static final int MAX_UNCHUNKED_LENGTH = 1024;
    private static final int MIN_CHUNK_LENGTH = 32;
    private static final int MAX_CHUNK_LENGTH = 512;
    private static final int CHUNK_BOUNDARY_MASK = 127;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Map<IntBuffer, Integer> nodeReferences = new HashMap<>();
    private final Map<String, Integer> textReferences = new HashMap<>();
    // Keyed by identity, because Value.equals ignores the field names of records.
    private final IdentityHashMap<Value, Integer> valueReferences = new IdentityHashMap<>();

    private BinaryTraceWriter() {}

    public static byte[] encode(Trace trace) {
        BinaryTraceWriter writer = new BinaryTraceWriter();
        List<Step> steps = trace.steps();
        int[] operands = new int[2 + steps.size()];
        operands[0] = writer.addText(trace.getDescription());
        operands[1] = writer.addText(trace.meta().getOrDefault(Trace.THREADS, ""));
        for (int i = 0; i < steps.size(); i++) {
            operands[2 + i] = writer.addStep(steps.get(i));
        }
        writer.addNode(NodeKind.TRACE, operands);
        return writer.bytes.toByteArray();
    }

    private int addStep(Step step) {
        int[] operands = new int[1 + step.calls().size() + step.choices().size()];
        int offset = 0;
        operands[offset++] = addFields(step.state());
        for (Call call : step.calls()) {
            int[] fields = {call.kind().ordinal(), addText(call.action()), addFields(call.arguments())};
            operands[offset++] = call.result() == null
                    ? addNode(NodeKind.CALL, fields)
                    : addNode(NodeKind.CALL, fields[0], fields[1], fields[2], addValue(call.result()));
        }
        for (Step.Choice choice : step.choices()) {
            operands[offset++] = addNode(NodeKind.CHOICE, addText(choice.name()), addValue(choice.value()));
        }
        return addNode(NodeKind.STEP, operands);
    }

    private int addFields(Map<String, Value> fields) {
        int[] operands = new int[2 * fields.size()];
        int offset = 0;
        for (Map.Entry<String, Value> field : fields.entrySet()) {
            operands[offset++] = addText(field.getKey());
            operands[offset++] = addValue(field.getValue());
        }
        return addNode(NodeKind.FIELDS, operands);
    }

    private int addValue(Value value) {
        if (value instanceof IntValue number && number.toClampedLong() == (int) number.toClampedLong() << 1 >> 1) {
            return (int) number.toClampedLong() << 1 | BinaryTraceReader.INTEGER_TAG;
        }
        Integer reference = valueReferences.get(value);
        if (reference == null) {
            reference = addUncachedValue(value);
            valueReferences.put(value, reference);
        }
        return reference;
    }

    private int addUncachedValue(Value value) {
        return switch (value) {
            case BoolValue _ -> addNode(NodeKind.BOOL, BoolValue.isTrue(value) ? 1 : 0);
            case IntValue number -> addNode(NodeKind.INT, addText(number.toDecimalString()));
            case StrValue string -> addNode(NodeKind.STR, addText(string.getText()));
            case ListValue list -> addNode(NodeKind.LIST, addValues(list.getItems()));
            case TupleValue tuple -> addNode(NodeKind.TUPLE, addValues(tuple.getItems()));
            case SetValue set -> addNode(NodeKind.SET, addValues(set.getElements()));
            case MapValue map ->
                addNode(NodeKind.MAP, addValue(map.getKeys()), addNode(NodeKind.LIST, addValues(map.getSlots())));
            case RecordValue record ->
                addNode(
                        NodeKind.RECORD,
                        addNames(record.getNames()),
                        addNode(NodeKind.LIST, addValues(record.getItems())));
            case VariantValue variant ->
                addNode(NodeKind.VARIANT, addText(variant.getLabel()), addValue(variant.getPayload()));
        };
    }

    private int[] addValues(Value[] items) {
        int[] operands = new int[items.length];
        for (int i = 0; i < items.length; i++) {
            operands[i] = addValue(items[i]);
        }
        return operands.length <= MAX_UNCHUNKED_LENGTH ? operands : addChunks(operands);
    }

    /** Content-defined chunking: an insertion or a removal leaves the chunks after it as they were. */
    private int[] addChunks(int[] operands) {
        IntStream.Builder chunks = IntStream.builder();
        int start = 0;
        for (int end = 1; end <= operands.length; end++) {
            if (end == operands.length
                    || end - start == MAX_CHUNK_LENGTH
                    || (end - start >= MIN_CHUNK_LENGTH
                            && (Fingerprints.mix(operands[end]) & CHUNK_BOUNDARY_MASK) == 0)) {
                chunks.add(addNode(NodeKind.CHUNK, Arrays.copyOfRange(operands, start, end)));
                start = end;
            }
        }
        return chunks.build().toArray();
    }

    private int addNames(String[] names) {
        int[] operands = new int[names.length];
        for (int i = 0; i < names.length; i++) {
            operands[i] = addText(names[i]);
        }
        return addNode(NodeKind.NAMES, operands);
    }

    private int addText(String text) {
        return textReferences.computeIfAbsent(
                text, key -> addNode(NodeKind.TEXT, key.codePoints().toArray()));
    }

    /** Writes the node unless an equal one was written, and returns the operand that refers to it. */
    private int addNode(NodeKind kind, int... operands) {
        int[] key = Arrays.copyOf(operands, operands.length + 1);
        key[operands.length] = kind.ordinal();
        return nodeReferences.computeIfAbsent(IntBuffer.wrap(key), _ -> {
            writeVarint(kind.ordinal());
            writeVarint(operands.length);
            int previous = 0;
            for (int operand : operands) {
                int delta = operand - previous;
                writeVarint(delta << 1 ^ delta >> 31);
                previous = operand;
            }
            return nodeReferences.size() << 1;
        });
    }

    private void writeVarint(int unsigned) {
        int remaining = unsigned;
        for (; (remaining & ~0x7F) != 0; remaining >>>= 7) {
            bytes.write(remaining | 0x80);
        }
        bytes.write(remaining);
    }
}
