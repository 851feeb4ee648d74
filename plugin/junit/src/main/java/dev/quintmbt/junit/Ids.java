package dev.quintmbt.junit;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A bijection between the spec's ids and the ids that the implementation generates. Fails the replay if the
 * implementation reuses an id or exposes an unbound one.
 *
 * @param <S> the spec's id type
 * @param <C> the implementation's id type
 */
public final class Ids<S, C> {
    private final String entityName;
    private final Map<S, C> codeIdsBySpecId = new HashMap<>();
    private final Map<C, S> specIdsByCodeId = new HashMap<>();

    /** @param entityName what the ids identify, such as "order", for error messages */
    public Ids(String entityName) {
        this.entityName = entityName;
    }

    /** Binds {@code specId} to {@code codeId}. Idempotent, so that a request can be retried. */
    public synchronized void bind(S specId, C codeId) {
        S boundSpecId = specIdsByCodeId.get(
                requireNonNull(codeId, () -> "The code gave no id for " + entityName + " " + specId));
        if (boundSpecId != null && !boundSpecId.equals(specId)) {
            throw new AssertionError("The code reused the id " + codeId + " for " + entityName + " " + specId
                    + ". It already stands for " + entityName + " " + boundSpecId + ".");
        }
        C boundId = codeIdsBySpecId.get(specId);
        if (boundId != null && !boundId.equals(codeId)) {
            throw new AssertionError("The code gave " + entityName + " " + specId + " the id " + codeId
                    + ", but it already has " + boundId + ". If the spec uses ids again, release it first.");
        }
        codeIdsBySpecId.put(specId, codeId);
        specIdsByCodeId.put(codeId, specId);
    }

    /** Removes the binding of {@code specId}, so that it can be bound again. */
    public synchronized void release(S specId) {
        specIdsByCodeId.remove(codeIdsBySpecId.remove(specId));
    }

    public C code(S specId) {
        return code(specId, () -> {
            throw new AssertionError("The spec uses " + entityName + " " + specId
                    + ", to which no id is bound. For calls with unknown ids, use code(id, fallback).");
        });
    }

    /** @param fallback supplies an id unknown to the implementation if {@code specId} is unbound */
    public synchronized C code(S specId, Supplier<C> fallback) {
        C boundId = codeIdsBySpecId.get(specId);
        return boundId != null ? boundId : fallback.get();
    }

    public synchronized S spec(C codeId) {
        S boundId = specIdsByCodeId.get(codeId);
        if (boundId == null) {
            throw new AssertionError("The code shows the unknown " + entityName + " id " + codeId + ".");
        }
        return boundId;
    }

    /** Returns a copy of {@code byCodeId} whose keys are the spec's ids. */
    public <V> Map<S, V> specKeys(Map<C, V> byCodeId) {
        Map<S, V> bySpecId = new LinkedHashMap<>();
        byCodeId.forEach((codeId, value) -> bySpecId.put(spec(codeId), value));
        return bySpecId;
    }
}
