package dev.quintmbt.core.term;

import dev.quintmbt.core.type.Type;

/** A variable bound by a parameter, a {@code nondet} or a nested {@code val}. Compared by identity. */
public final class Binder {
    private final String name;
    private final Type type;

    public Binder(String name, Type type) {
        this.name = name;
        this.type = type;
    }

    public String getName() {
        return name;
    }

    public Type getType() {
        return type;
    }
}
