package com.example.cache;

import java.util.OptionalLong;

/** The obvious cache. A slow reader can store a value that a writer has already made stale. */
public final class PlainCache implements Cache {
    private final Database database;
    private volatile OptionalLong entry = OptionalLong.empty();

    public PlainCache(Database database) {
        this.database = database;
    }

    @Override
    public long read() {
        OptionalLong cached = entry;
        if (cached.isPresent()) {
            return cached.getAsLong();
        }
        long value = database.load();
        entry = OptionalLong.of(value);
        return value;
    }

    @Override
    public void write() {
        database.increment();
        entry = OptionalLong.empty();
    }

    @Override
    public OptionalLong entry() {
        return entry;
    }
}
