package com.example.cache;

/** What the cache is in front of. */
public interface Database {
    long load();

    void increment();
}
