package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.store.AdapterDescriptor;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.internal.convert.RecordIntrospector;
import dev.quintmbt.junit.internal.convert.ValueDecoder;
import dev.quintmbt.junit.internal.convert.ValueEncoder;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps a spec's calls to the methods of its generated adapter interface. */
public final class AdapterMethods {
    private final Map<String, BoundMethod> methodsByName = new HashMap<>();

    /** @param resultVariable null for a void method */
    private record BoundMethod(
            Method method,
            List<String> names,
            List<Type> types,
            @Nullable String resultVariable) {}

    public AdapterMethods(Class<?> adapterType, AdapterDescriptor descriptor) {
        for (Method method : adapterType.getDeclaredMethods()) {
            if (!method.isSynthetic() && !Set.of("init", "observe", "close").contains(method.getName())) {
                String name = RecordIntrospector.getQuintName(method, method.getName());
                // Skips the access check of each call.
                method.trySetAccessible();
                methodsByName.put(
                        name,
                        new BoundMethod(
                                method,
                                descriptor.parameters().getOrDefault(name, List.of()),
                                List.of(method.getGenericParameterTypes()),
                                descriptor.results().get(name)));
            }
        }
    }

    public Method getMethod(Call call) {
        return getBoundMethod(call.action()).method();
    }

    /** Returns the variable whose value the method of {@code call} returns; null if it is void. */
    public @Nullable String getResultVariable(Call call) {
        return getBoundMethod(call.action()).resultVariable();
    }

    public Object[] decodeArguments(Call call) {
        BoundMethod method = getBoundMethod(call.action());
        Object[] arguments = new Object[method.types().size()];
        for (int i = 0; i < arguments.length; i++) {
            Value value = call.arguments().get(method.names().get(i));
            arguments[i] = value == null
                    ? Optional.empty()
                    : new ValueDecoder().decode(value, method.types().get(i));
        }
        return arguments;
    }

    /** Returns the call of {@code action} with {@code arguments}. An empty {@code Optional} is an absent argument. */
    public Call encodeCall(String action, Object[] arguments) {
        List<String> names = getBoundMethod(action).names();
        Map<String, Value> values = new LinkedHashMap<>();
        for (int i = 0; i < arguments.length; i++) {
            Object value = arguments[i] instanceof Optional<?> optional
                    ? optional.orElse(null)
                    : requireNonNull(arguments[i], names.get(i));
            if (value != null) {
                values.put(names.get(i), new ValueEncoder().encode(value));
            }
        }
        return new Call(Call.Kind.ACTION, action, values);
    }

    /** Returns {@code returned} as a Quint value; null if the method of {@code call} is void. */
    public @Nullable Value encodeResult(Call call, @Nullable Object returned) {
        return getResultVariable(call) == null ? null : new ValueEncoder().encode(returned);
    }

    private BoundMethod getBoundMethod(String action) {
        return requireNonNull(methodsByName.get(action), () -> "The adapter has no method for " + action);
    }
}
