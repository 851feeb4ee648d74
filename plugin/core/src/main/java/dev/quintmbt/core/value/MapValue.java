package dev.quintmbt.core.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A map, stored as a key set, which several maps can share, and the values in the order of the keys. A large map stores
 * its values in chunks, so that an update shares all other chunks, and their fingerprints, with the original.
 */
public final class MapValue extends Value {
    private static final int MAX_FLAT_SIZE = 1024;
    private static final int CHUNK_SIZE = 128;

    private final EnumeratedSet keys;
    private final Value[] slots;
    private final boolean isChunked;

    /** Takes ownership of {@code values}. */
    public MapValue(EnumeratedSet keys, Value[] values) {
        this(keys, values.length > MAX_FLAT_SIZE ? splitIntoChunks(values) : values, values.length > MAX_FLAT_SIZE);
    }

    private MapValue(EnumeratedSet keys, Value[] slots, boolean isChunked) {
        this.keys = keys;
        this.slots = slots;
        this.isChunked = isChunked;
    }

    /** The inverse of {@link #getSlots}. Takes ownership of {@code slots}. */
    public static MapValue ofSlots(EnumeratedSet keys, Value[] slots) {
        return new MapValue(keys, slots, keys.elements.length > MAX_FLAT_SIZE);
    }

    /** Creates a map from key-value tuples. For a duplicate key, the last value is used. */
    public static MapValue ofPairs(Value[] pairs) {
        Value[] pairKeys = new Value[pairs.length];
        Arrays.setAll(pairKeys, i -> ((TupleValue) pairs[i]).items[0]);
        EnumeratedSet keys = EnumeratedSet.of(pairKeys);
        Value[] values = new Value[keys.elements.length];
        for (Value pair : pairs) {
            Value[] entry = ((TupleValue) pair).items;
            values[keys.indexOf(entry[0])] = entry[1];
        }
        return new MapValue(keys, values);
    }

    public EnumeratedSet getKeys() {
        return keys;
    }

    public int getSize() {
        return keys.elements.length;
    }

    /** Returns the value of the key at {@code index}. */
    public Value getValue(int index) {
        return isChunked ? getChunk(index / CHUNK_SIZE)[index % CHUNK_SIZE] : slots[index];
    }

    /** Returns an array that callers must not modify. It is a copy for a large map, so loops use {@link #getValue}. */
    public Value[] getValues() {
        return isChunked ? joinChunks(0) : slots;
    }

    /**
     * Returns the backing array, which callers must not modify: the values, or for a large map one {@link ListValue}
     * for each chunk. Maps with equal keys have the same layout.
     */
    public Value[] getSlots() {
        return slots;
    }

    public @Nullable Value find(Value key) {
        int index = keys.indexOf(key);
        return index < 0 ? null : getValue(index);
    }

    /** @throws ValueException if {@code key} is absent */
    public int requireKeyIndex(Value key) {
        int index = keys.indexOf(key);
        if (index < 0) {
            throw new ValueException("The map has no key " + ValuePrinter.printAbbreviated(key) + ". Its keys: "
                    + ValuePrinter.printAbbreviated(keys));
        }
        return index;
    }

    @SuppressWarnings("ReferenceEquality")
    public MapValue withValueAt(int index, Value value) {
        if (getValue(index) == value) {
            return this;
        }
        if (!isChunked) {
            return new MapValue(keys, CompositeValue.copyWithReplacement(slots, index, value), false);
        }
        Value[] chunk = CompositeValue.copyWithReplacement(getChunk(index / CHUNK_SIZE), index % CHUNK_SIZE, value);
        return new MapValue(
                keys, CompositeValue.copyWithReplacement(slots, index / CHUNK_SIZE, new ListValue(chunk)), true);
    }

    public MapValue put(Value key, Value value) {
        int index = keys.indexOf(key);
        if (index >= 0) {
            return withValueAt(index, value);
        }
        EnumeratedSet newKeys = EnumeratedSet.ofSorted(CompositeValue.copyWithInsertion(keys.elements, ~index, key));
        return isChunked
                ? new MapValue(newKeys, insertIntoChunks(~index, value), true)
                : new MapValue(newKeys, CompositeValue.copyWithInsertion(slots, ~index, value));
    }

    /** Shares the chunks before {@code index}. The later values move, so their chunks are new. */
    private Value[] insertIntoChunks(int index, Value value) {
        int sharedCount = index / CHUNK_SIZE;
        Value[] moved =
                splitIntoChunks(CompositeValue.copyWithInsertion(joinChunks(sharedCount), index % CHUNK_SIZE, value));
        Value[] chunks = Arrays.copyOf(slots, sharedCount + moved.length);
        System.arraycopy(moved, 0, chunks, sharedCount, moved.length);
        return chunks;
    }

    private static Value[] splitIntoChunks(Value[] values) {
        Value[] chunks = new Value[Math.ceilDiv(values.length, CHUNK_SIZE)];
        for (int i = 0; i < chunks.length; i++) {
            chunks[i] = new ListValue(
                    Arrays.copyOfRange(values, i * CHUNK_SIZE, Math.min(values.length, (i + 1) * CHUNK_SIZE)));
        }
        return chunks;
    }

    private Value[] joinChunks(int firstChunk) {
        Value[] values = new Value[getSize() - firstChunk * CHUNK_SIZE];
        for (int i = firstChunk; i < slots.length; i++) {
            System.arraycopy(getChunk(i), 0, values, (i - firstChunk) * CHUNK_SIZE, getChunk(i).length);
        }
        return values;
    }

    private Value[] getChunk(int chunkIndex) {
        return ((ListValue) slots[chunkIndex]).items;
    }

    @Override
    long computeFingerprint() {
        // Mixed again, since a value may equal the set of keys and would cancel its fingerprint out.
        return Fingerprints.of(Fingerprints.mix(keys.getFingerprint() ^ 0x6A09_E667_F3BC_C908L), slots);
    }

    @Override
    int compareToSameKind(Value value) {
        MapValue other = (MapValue) value;
        int order = keys.compareTo(other.keys);
        return order != 0 ? order : compareItems(slots, other.slots);
    }

    @Override
    Kind getKind() {
        return Kind.MAP;
    }
}
