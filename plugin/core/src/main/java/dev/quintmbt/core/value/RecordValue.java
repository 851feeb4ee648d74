package dev.quintmbt.core.value;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record, with its fields in order of name. */
public final class RecordValue extends CompositeValue {
    private final String[] names;

    /** Takes ownership of both arrays. {@code names} must be a result of {@link #sortNames}. */
    public RecordValue(String[] names, Value[] items) {
        super(items);
        this.names = names;
    }

    public static RecordValue of(Map<String, Value> fields) {
        String[] names = sortNames(fields.keySet());
        return new RecordValue(names, Arrays.stream(names).map(fields::get).toArray(Value[]::new));
    }

    /** Sorts, deduplicates and interns {@code names}, so that a field lookup can compare references. */
    public static String[] sortNames(Collection<String> names) {
        return names.stream().distinct().sorted().map(String::intern).toArray(String[]::new);
    }

    /** Returns the backing array, which callers must not modify. */
    public String[] getNames() {
        return names;
    }

    /** Returns the index of the field {@code name}, or a negative number if it is absent. */
    public int indexOf(String name) {
        return Arrays.binarySearch(names, name);
    }

    public @Nullable Value get(String name) {
        int index = indexOf(name);
        return index < 0 ? null : items[index];
    }

    public RecordValue withItemAt(int index, Value item) {
        return new RecordValue(names, copyWithReplacement(items, index, item));
    }

    @Override
    Kind getKind() {
        return Kind.RECORD;
    }
}
