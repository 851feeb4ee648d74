package com.example.eviction;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Map;
import java.util.Optional;

/** A cache of at most {@code capacity} entries. Caffeine chooses which one to evict. */
public class BoundedCache<K, V> {
    private final Cache<K, V> cache;

    public BoundedCache(long capacity) {
        // With the default executor, eviction is asynchronous and the size can exceed the capacity after put returns.
        cache = Caffeine.newBuilder()
                .maximumSize(capacity)
                .executor(Runnable::run)
                .build();
    }

    public void put(K key, V value) {
        cache.put(key, value);
    }

    public Optional<V> get(K key) {
        return Optional.ofNullable(cache.getIfPresent(key));
    }

    public void invalidate(K key) {
        cache.invalidate(key);
    }

    /** Returns a copy of the entries. This is not an access, so it has no effect on eviction. */
    public Map<K, V> copyEntries() {
        return Map.copyOf(cache.asMap());
    }
}
