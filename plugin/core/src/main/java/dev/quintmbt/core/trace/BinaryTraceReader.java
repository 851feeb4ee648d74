package dev.quintmbt.core.trace;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.io.MemoryGuard;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Decodes the binary trace format that generated tests load. Unlike ITF, it stores each distinct value once
 * (hash-consing), and distinguishes variants from records.
 *
 * <p>The format is a sequence of nodes: the kind, the operand count, and each operand's zigzag-encoded difference from the
 * one before, all as varints. Most operands are twice the index of an earlier node; an odd one holds a 31-bit integer.
 * The operands of a long collection are chunks, which the steps share. The last node is the trace.
 */
@SuppressWarnings("EnumOrdinal") // Only the release that encoded a trace reads it.
public final class BinaryTraceReader {
    static final int INTEGER_TAG = 1;
    /** More than an ordinary trace has, so that it never fails in a heap which the code under test has filled. */
    private static final int NODES_BETWEEN_HEAP_CHECKS = 1 << 15;

    private static final NodeKind[] KINDS = NodeKind.values();

    private final ByteBuffer bytes;
    private final List<Object> nodes = new ArrayList<>();
    private int[] operands = new int[16];
    private int operandCount;

    enum NodeKind {
        TEXT,
        NAMES,
        BOOL,
        INT,
        STR,
        CHUNK,
        LIST,
        TUPLE,
        SET,
        MAP,
        RECORD,
        VARIANT,
        FIELDS,
        CALL,
        CHOICE,
        STEP,
        TRACE
    }

    private BinaryTraceReader(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes);
    }

    /**
     * The {@code meta} of the result contains only the description and the threads.
     *
     * @throws SpecException if the trace does not fit in the heap
     */
    public static Trace decode(byte[] bytes) {
        try {
            return new BinaryTraceReader(bytes).readNodes();
        } catch (OutOfMemoryError e) {
            throw new SpecException(
                    "The trace does not fit in a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MiB. Raise -Xmx, in Surefire's argLine for tests and in MAVEN_OPTS for goals, or shorten"
                            + " the trace.",
                    e);
        }
    }

    private Trace readNodes() {
        while (bytes.hasRemaining()) {
            NodeKind kind = KINDS[readVarint()];
            operandCount = readVarint();
            operands = operandCount > operands.length ? new int[operandCount] : operands;
            int operand = 0;
            for (int i = 0; i < operandCount; i++) {
                int zigzag = readVarint();
                operand += zigzag >>> 1 ^ -(zigzag & 1);
                operands[i] = operand;
            }
            nodes.add(readNode(kind));
            if (nodes.size() % NODES_BETWEEN_HEAP_CHECKS == 0) {
                MemoryGuard.checkHeapUsage();
            }
        }
        return (Trace) nodes.getLast();
    }

    private int readVarint() {
        int unsigned = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes.get();
            unsigned |= (next & 0x7F) << shift;
            if (next >= 0) {
                return unsigned;
            }
        }
    }

    private Object readNode(NodeKind kind) {
        return switch (kind) {
            case TEXT -> new String(operands, 0, operandCount).intern();
            case NAMES -> readOperands(new String[operandCount]);
            case BOOL -> BoolValue.of(operands[0] == 1);
            case INT -> IntValue.parse(getTextOperand(0));
            case STR -> StrValue.of(getTextOperand(0));
            case CHUNK -> readOperands(new Value[operandCount]);
            case LIST -> new ListValue(readItems());
            case TUPLE -> new TupleValue(readItems());
            case SET -> {
                Value[] elements = readItems();
                yield EnumeratedSet.ofSorted(elements, elements.length);
            }
            case MAP -> MapValue.ofSlots((EnumeratedSet) getOperand(0), ((ListValue) getOperand(1)).getItems());
            case RECORD -> new RecordValue((String[]) getOperand(0), ((ListValue) getOperand(1)).getItems());
            case VARIANT -> VariantValue.of(getTextOperand(0), (Value) getOperand(1));
            case FIELDS -> readFields();
            case CALL ->
                new Call(
                        Call.Kind.values()[operands[0]],
                        getTextOperand(1),
                        getFieldsOperand(2),
                        operandCount > 3 ? (Value) getOperand(3) : null);
            case CHOICE -> new Step.Choice(getTextOperand(0), (Value) getOperand(1));
            case STEP -> readStep();
            case TRACE -> readTrace();
        };
    }

    private Map<String, Value> readFields() {
        Map<String, Value> fields = LinkedHashMap.newLinkedHashMap(operandCount / 2);
        for (int i = 0; i < operandCount; i += 2) {
            fields.put(getTextOperand(i), (Value) getOperand(i + 1));
        }
        return fields;
    }

    private Step readStep() {
        List<Call> calls = new ArrayList<>();
        List<Step.Choice> choices = new ArrayList<>();
        for (int i = 1; i < operandCount; i++) {
            if (getOperand(i) instanceof Call call) {
                calls.add(call);
            } else {
                choices.add((Step.Choice) getOperand(i));
            }
        }
        return new Step(List.copyOf(calls), List.copyOf(choices), getFieldsOperand(0));
    }

    private Trace readTrace() {
        List<Step> steps = new ArrayList<>();
        for (int i = 2; i < operandCount; i++) {
            steps.add((Step) getOperand(i));
        }
        Trace trace = new Trace(Map.of(Trace.DESCRIPTION, getTextOperand(0)), steps);
        return getTextOperand(1).isEmpty() ? trace : trace.withMeta(Trace.THREADS, getTextOperand(1));
    }

    private Value[] readItems() {
        if (operandCount == 0 || getOperand(0) instanceof Value) {
            return readOperands(new Value[operandCount]);
        }
        Value[][] chunks = readOperands(new Value[operandCount][]);
        Value[] items =
                new Value[Stream.of(chunks).mapToInt(chunk -> chunk.length).sum()];
        int offset = 0;
        for (Value[] chunk : chunks) {
            System.arraycopy(chunk, 0, items, offset, chunk.length);
            offset += chunk.length;
        }
        return items;
    }

    private <T> T[] readOperands(T[] array) {
        Object[] slots = array;
        for (int i = 0; i < operandCount; i++) {
            slots[i] = getOperand(i);
        }
        return array;
    }

    @SuppressWarnings("unchecked")
    private Map<String, Value> getFieldsOperand(int index) {
        return (Map<String, Value>) getOperand(index);
    }

    private String getTextOperand(int index) {
        return (String) getOperand(index);
    }

    private Object getOperand(int index) {
        int operand = operands[index];
        return (operand & INTEGER_TAG) == 0 ? nodes.get(operand >> 1) : IntValue.of(operand >> 1);
    }
}
