package dev.quintmbt.junit.internal.convert;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.CompositeValue;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Converts Quint values to the generated Java types. Collections are unmodifiable and keep Quint's order. */
public final class ValueDecoder {
    private final Map<TypeVariable<?>, TypeArgument> typeArguments;

    private record TypeArgument(Type type, ValueDecoder context) {}

    public ValueDecoder() {
        this(Map.of());
    }

    private ValueDecoder(Map<TypeVariable<?>, TypeArgument> typeArguments) {
        this.typeArguments = typeArguments;
    }

    public Object decode(Value value, Type type) {
        if (type instanceof TypeVariable<?> variable) {
            TypeArgument argument = requireNonNull(typeArguments.get(variable));
            return argument.context().decode(value, argument.type());
        }
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        Class<?> rawType = (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
        if (rawType == Optional.class) {
            return Optional.of(decode(value, arguments[0]));
        } else if (value instanceof BoolValue) {
            return BoolValue.isTrue(value);
        } else if (value instanceof StrValue string) {
            return string.getText();
        } else if (value instanceof IntValue number) {
            return rawType == BigInteger.class
                    ? number.toBigInteger()
                    : (Object)
                            (number.fitsLong()
                                    ? number.toClampedLong()
                                    : number.toBigInteger().longValueExact());
        } else if (value instanceof SetValue set) {
            return Collections.unmodifiableSet(new LinkedHashSet<>(decodeAll(set.getElements(), arguments[0])));
        } else if (value instanceof ListValue list) {
            return Collections.unmodifiableList(decodeAll(list.getItems(), arguments[0]));
        } else if (value instanceof MapValue map) {
            Map<Object, Object> entries = LinkedHashMap.newLinkedHashMap(map.getSize());
            for (int i = 0; i < map.getSize(); i++) {
                entries.put(decode(map.getKeys().getElement(i), arguments[0]), decode(map.getValue(i), arguments[1]));
            }
            return Collections.unmodifiableMap(entries);
        } else if (rawType.isRecord()) {
            return bindTypeArguments(rawType, arguments).decodeRecord(rawType, (CompositeValue) value);
        }
        return decodeVariant(rawType, arguments, (VariantValue) value);
    }

    /** Instantiates the record {@code type}, looking up each component in {@code fields} by its Quint name. */
    public Object decodeRecord(Class<?> type, Function<String, @Nullable Value> fields) {
        RecordIntrospector.RecordDescriptor descriptor = RecordIntrospector.describeRecord(type);
        return instantiateRecord(
                descriptor,
                i -> requireNonNull(
                        fields.apply(descriptor.names().get(i)),
                        descriptor.names().get(i)));
    }

    private Object decodeRecord(Class<?> type, CompositeValue value) {
        return value instanceof RecordValue record
                ? decodeRecord(type, record::get)
                : instantiateRecord(RecordIntrospector.describeRecord(type), i -> value.getItems()[i]);
    }

    private Object instantiateRecord(RecordIntrospector.RecordDescriptor descriptor, IntFunction<Value> component) {
        Object[] components = new Object[descriptor.types().size()];
        Arrays.setAll(
                components, i -> decode(component.apply(i), descriptor.types().get(i)));
        return descriptor.newInstance(components);
    }

    private Object decodeVariant(Class<?> sumType, Type[] arguments, VariantValue value) {
        Object variant = RecordIntrospector.getVariant(sumType, value.getLabel());
        if (!(variant instanceof Class<?> type)) {
            return variant;
        }
        return bindTypeArguments(type, arguments)
                .instantiateRecord(RecordIntrospector.describeRecord(type), i -> value.getPayload());
    }

    private ValueDecoder bindTypeArguments(Class<?> generic, Type[] arguments) {
        Map<TypeVariable<?>, TypeArgument> bound = new HashMap<>();
        for (int i = 0; i < arguments.length; i++) {
            bound.put(generic.getTypeParameters()[i], new TypeArgument(arguments[i], this));
        }
        return new ValueDecoder(bound);
    }

    private List<Object> decodeAll(Value[] values, Type type) {
        List<Object> objects = new ArrayList<>(values.length);
        for (Value value : values) {
            objects.add(decode(value, type));
        }
        return objects;
    }
}
