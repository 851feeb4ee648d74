package dev.quintmbt.core.value;

import java.math.BigInteger;
import java.util.Arrays;

/** A set stored as a sorted array of its elements. */
public final class EnumeratedSet extends SetValue {
    public static final EnumeratedSet EMPTY = new EnumeratedSet(new Value[0]);
    public static final EnumeratedSet BOOLEANS = of(BoolValue.FALSE, BoolValue.TRUE);

    private static final int MAX_LINEAR_SCAN_SIZE = 8;

    final Value[] elements;

    private EnumeratedSet(Value[] elements) {
        this.elements = elements;
    }

    /** Sorts and deduplicates {@code values} in place, and takes ownership of the array. */
    public static EnumeratedSet of(Value... values) {
        if (values.length > 2 * MAX_LINEAR_SCAN_SIZE) {
            Arrays.sort(values);
        }
        // An insertion sort, which takes one comparison for each element that is already in order.
        int size = 0;
        for (Value value : values) {
            int insertionIndex = size;
            int order = 1;
            while (insertionIndex > 0 && (order = value.compareTo(values[insertionIndex - 1])) < 0) {
                insertionIndex--;
            }
            if (order != 0) {
                for (int i = size++; i > insertionIndex; i--) {
                    values[i] = values[i - 1];
                }
                values[insertionIndex] = value;
            }
        }
        return ofSorted(values, size);
    }

    static EnumeratedSet ofSorted(Value[] values) {
        return new EnumeratedSet(values);
    }

    /** Uses the first {@code size} of {@code values}, which must be sorted and distinct. May retain the array. */
    public static EnumeratedSet ofSorted(Value[] values, int size) {
        return size == 0 ? EMPTY : new EnumeratedSet(size == values.length ? values : Arrays.copyOf(values, size));
    }

    /** Returns the index of {@code value}, or the bitwise complement of its insertion index. */
    @SuppressWarnings("ReferenceEquality")
    public int indexOf(Value value) {
        Value[] sorted = elements;
        if (sorted.length <= MAX_LINEAR_SCAN_SIZE) {
            // Keys are mostly literals or small integers, which are shared instances.
            for (int i = 0; i < sorted.length; i++) {
                if (sorted[i] == value) {
                    return i;
                }
            }
        } else if (value instanceof IntValue number && sorted[0] instanceof IntValue first) {
            long estimatedIndex = number.toClampedLong() - first.toClampedLong();
            if (estimatedIndex >= 0
                    && estimatedIndex < sorted.length
                    && sorted[(int) estimatedIndex].isEqualTo(number)) {
                return (int) estimatedIndex;
            }
        }
        int low = 0;
        int high = sorted.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = sorted[middle].compareTo(value);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    public Value getOnlyElement() {
        if (elements.length != 1) {
            throw new ValueException("Called 'getOnlyElement' on a set with " + elements.length + " elements");
        }
        return elements[0];
    }

    /** The union of a set of sets. */
    public EnumeratedSet flatten() {
        if (elements.length <= MAX_LINEAR_SCAN_SIZE) {
            EnumeratedSet union = EMPTY;
            for (Value inner : elements) {
                union = union.merge(((SetValue) inner).toEnumerated());
            }
            return union;
        }
        return of(Arrays.stream(elements)
                .flatMap(inner -> Arrays.stream(((SetValue) inner).getElements()))
                .toArray(Value[]::new));
    }

    EnumeratedSet merge(EnumeratedSet other) {
        Value[] left = elements;
        Value[] right = other.elements;
        if (right.length > left.length) {
            return other.merge(this);
        }
        if (right.length == 0) {
            return this;
        }
        if (right.length == 1) {
            int index = indexOf(right[0]);
            return index >= 0 ? this : new EnumeratedSet(CompositeValue.copyWithInsertion(left, ~index, right[0]));
        }
        Value[] merged = new Value[left.length + right.length];
        int size = 0;
        int i = 0;
        int j = 0;
        while (i < left.length || j < right.length) {
            int order = i == left.length ? 1 : j == right.length ? -1 : left[i].compareTo(right[j]);
            merged[size++] = order <= 0 ? left[i++] : right[j];
            j += order >= 0 ? 1 : 0;
        }
        return size == left.length ? this : ofSorted(merged, checkEnumerableSize(size));
    }

    /** Returns the elements whose membership in {@code other} equals {@code inOther}. */
    EnumeratedSet filterByMembership(SetValue other, boolean inOther) {
        if (!inOther && other.getCount() == 1) {
            return withoutIndex(indexOf(other.getElement(0)));
        }
        Value[] retained = new Value[elements.length];
        int size = 0;
        for (Value element : elements) {
            if (other.contains(element) == inOther) {
                retained[size++] = element;
            }
        }
        return size == elements.length ? this : ofSorted(retained, size);
    }

    private EnumeratedSet withoutIndex(int index) {
        if (index < 0) {
            return this;
        }
        Value[] remaining = Arrays.copyOf(elements, elements.length - 1);
        System.arraycopy(elements, index + 1, remaining, index, remaining.length - index);
        return new EnumeratedSet(remaining);
    }

    @Override
    public boolean contains(Value element) {
        return indexOf(element) >= 0;
    }

    @Override
    public long getCount() {
        return elements.length;
    }

    @Override
    public BigInteger getCardinality() {
        return BigInteger.valueOf(elements.length);
    }

    @Override
    public EnumeratedSet toEnumerated() {
        return this;
    }

    @Override
    public Value getElement(long index) {
        return elements[(int) index];
    }

    @Override
    public Value sampleElement(SplitMix64Random random) {
        return elements[random.nextBelow(elements.length)];
    }
}
