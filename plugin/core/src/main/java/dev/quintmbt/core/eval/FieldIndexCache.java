package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.ValueException;

/** An inline cache of a field's index. The records at one site nearly always have the same fields. */
final class FieldIndexCache {
    private final String name;
    // Checked before every use, so threads may race to store it.
    private int cachedIndex;

    FieldIndexCache(String name) {
        this.name = name.intern();
    }

    @SuppressWarnings("ReferenceEquality") // Names are interned.
    int findIndex(RecordValue record) {
        String[] names = record.getNames();
        int index = cachedIndex;
        if (index >= names.length || names[index] != name) {
            index = record.indexOf(name);
            if (index < 0) {
                throw new ValueException("The record has no field " + name);
            }
            cachedIndex = index;
        }
        return index;
    }
}
