package com.example.cache;

import java.util.OptionalLong;

/** A read-through cache with one entry. Any number of threads may use it. */
public interface Cache {
    long read();

    void write();

    OptionalLong entry();
}
