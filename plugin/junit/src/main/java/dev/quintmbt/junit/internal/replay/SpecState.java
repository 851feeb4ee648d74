package dev.quintmbt.junit.internal.replay;

import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.convert.ValueDecoder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A state of the spec, as the values of its variables and views, and as the generated record. */
public final class SpecState<S> {
    private final Class<S> type;
    private final Map<String, Value> values;
    private @Nullable S object;

    public SpecState(Class<S> type, Map<String, Value> values) {
        this.type = type;
        this.values = values;
    }

    public Map<String, Value> getValues() {
        return values;
    }

    /** Decodes the record on the first call, since most adapters compare only whole variables. */
    public S getObject() {
        if (object == null) {
            object = type.cast(new ValueDecoder().decodeRecord(type, values::get));
        }
        return object;
    }
}
