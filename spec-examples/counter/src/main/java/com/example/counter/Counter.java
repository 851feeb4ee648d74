package com.example.counter;

/** Counts up and down from zero. */
public final class Counter {
    private long value;

    public void add(long amount) {
        value += amount;
    }

    public long value() {
        return value;
    }
}
