package com.example.eviction;

import com.example.eviction.CacheSpec.Lookup;

/** Calls the cache. The spec's {@code victim} is internal, so {@code store} has no parameter for it. */
public class CacheAdapter implements CacheSpec.Adapter {
    private BoundedCache<Long, Long> cache;

    @Override
    public void init(CacheSpec.State initial) {
        cache = Variants.createCache(CacheSpec.CAPACITY);
    }

    @Override
    public void store(long key, long value) {
        cache.put(key, value);
    }

    @Override
    public Lookup lookUp(long key) {
        return cache.get(key).<Lookup>map(Lookup.Hit::new).orElseGet(Lookup.Miss::new);
    }

    @Override
    public void invalidate(long key) {
        cache.invalidate(key);
    }

    @Override
    public void observe(CacheSpec.Check check) {
        check.entries(cache.copyEntries());
    }
}
