package com.example.cache;

import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/** A cache that only a reader with a lease may fill. Deleting the entry revokes all leases. */
public final class LeasedCache implements Cache {
    private final Database database;
    private final Set<Object> leases = new HashSet<>();
    private OptionalLong entry = OptionalLong.empty();

    public LeasedCache(Database database) {
        this.database = database;
    }

    @Override
    public long read() {
        Object lease = new Object();
        synchronized (this) {
            if (entry.isPresent()) {
                return entry.getAsLong();
            }
            leases.add(lease);
        }
        long value = database.load();
        synchronized (this) {
            if (leases.remove(lease)) {
                entry = OptionalLong.of(value);
            }
        }
        return value;
    }

    @Override
    public void write() {
        database.increment();
        synchronized (this) {
            entry = OptionalLong.empty();
            leases.clear();
        }
    }

    @Override
    public synchronized OptionalLong entry() {
        return entry;
    }
}
