package dev.quintmbt.junit.internal.convert;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.junit.QuintName;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reflection on the records and enums that represent a spec's types, done once for each class. */
public final class RecordIntrospector {
    private static final ClassValue<RecordDescriptor> DESCRIPTORS = new ClassValue<>() {
        @Override
        protected RecordDescriptor computeValue(Class<?> type) {
            return createDescriptor(type);
        }
    };

    private static final ClassValue<Variants> VARIANTS = new ClassValue<>() {
        @Override
        protected Variants computeValue(Class<?> type) {
            return listVariants(type);
        }
    };

    private RecordIntrospector() {}

    /**
     * The canonical constructor of a record class, with the Quint names, generic types and accessors of its components.
     *
     * @param variantLabel null unless the record is a variant of a sum type
     * @param layout a Quint record with the same fields, each of which holds the index of its component; null if the
     *     record is a tuple
     */
    public record RecordDescriptor(
            Constructor<?> constructor,
            List<String> names,
            List<Type> types,
            List<Method> accessors,
            boolean isReadable,
            @Nullable String variantLabel,
            @Nullable RecordValue layout) {
        public Object newInstance(Object[] components) {
            try {
                return constructor.newInstance(components);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        public Object[] readComponents(Object record) {
            Object[] components = new Object[accessors.size()];
            try {
                for (int i = 0; i < components.length; i++) {
                    components[i] = accessors.get(i).invoke(record);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
            return components;
        }
    }

    /**
     * @param byLabel the constants of an enum, or the record classes of a sealed interface
     * @param values for an enum, the Quint value of each constant
     */
    private record Variants(Map<String, Object> byLabel, Map<Object, Value> values) {}

    public static RecordDescriptor describeRecord(Class<?> record) {
        return DESCRIPTORS.get(record);
    }

    /** Returns the component of {@code record} whose Quint name is {@code name}. */
    public static Object readComponent(Object record, String name) {
        RecordDescriptor descriptor = describeRecord(record.getClass());
        return descriptor.readComponents(record)[descriptor.names().indexOf(name)];
    }

    public static String getQuintName(AnnotatedElement element, String javaName) {
        QuintName name = element.getAnnotation(QuintName.class);
        return name == null ? javaName : name.value();
    }

    static Value getVariantValue(Enum<?> constant) {
        return requireNonNull(
                VARIANTS.get(constant.getDeclaringClass()).values().get(constant));
    }

    /** Returns the enum constant or the record class of {@code sumType} for {@code label}. */
    static Object getVariant(Class<?> sumType, String label) {
        return requireNonNull(VARIANTS.get(sumType).byLabel().get(label), label);
    }

    private static RecordDescriptor createDescriptor(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<Method> accessors =
                components.stream().map(RecordComponent::getAccessor).toList();
        boolean isVariant =
                components.size() <= 1 && Arrays.stream(type.getInterfaces()).anyMatch(Class::isSealed);
        List<String> names = components.stream()
                .map(component -> getQuintName(component, component.getName()))
                .toList();
        Map<String, Value> indices = new HashMap<>();
        names.forEach(name -> indices.put(name, IntValue.of(names.indexOf(name))));
        try {
            return new RecordDescriptor(
                    type.getDeclaredConstructor(
                            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)),
                    names,
                    components.stream().map(RecordComponent::getGenericType).toList(),
                    accessors,
                    accessors.stream().allMatch(Method::trySetAccessible),
                    isVariant ? getQuintName(type, type.getSimpleName()) : null,
                    names.isEmpty() || names.contains("_1") ? null : RecordValue.of(indices));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Variants listVariants(Class<?> sumType) {
        Variants variants = new Variants(new HashMap<>(), new HashMap<>());
        try {
            for (Object variant : sumType.isEnum() ? sumType.getEnumConstants() : sumType.getPermittedSubclasses()) {
                String label = variant instanceof Enum<?> constant
                        ? getQuintName(sumType.getField(constant.name()), constant.name())
                        : getQuintName((Class<?>) variant, ((Class<?>) variant).getSimpleName());
                variants.byLabel().put(label, variant);
                variants.values().put(variant, VariantValue.of(label, TupleValue.UNIT));
            }
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
        return variants;
    }
}
