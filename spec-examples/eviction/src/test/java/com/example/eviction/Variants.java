package com.example.eviction;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The cache, or a faulty one that {@code -Dvariant=NAME} selects to show a failure. */
final class Variants {
    private Variants() {}

    static BoundedCache<Long, Long> createCache(long capacity) {
        String variant = System.getProperty("variant", "correct");
        return switch (variant) {
            case "correct" -> new BoundedCache<>(capacity);
            case "exceeds-capacity" -> new BoundedCache<>(capacity + 1);
            case "serves-evicted-entry" -> new MemoizingCache(capacity);
            default -> throw new IllegalArgumentException("No variant named " + variant);
        };
    }

    /** Memoizes hits. A write discards the memoized value of its key, but an eviction does not. */
    private static final class MemoizingCache extends BoundedCache<Long, Long> {
        private final Map<Long, Long> hits = new HashMap<>();

        MemoizingCache(long capacity) {
            super(capacity);
        }

        @Override
        public void put(Long key, Long value) {
            hits.remove(key);
            super.put(key, value);
        }

        @Override
        public Optional<Long> get(Long key) {
            return Optional.ofNullable(
                    hits.computeIfAbsent(key, _ -> super.get(key).orElse(null)));
        }

        @Override
        public void invalidate(Long key) {
            hits.remove(key);
            super.invalidate(key);
        }
    }
}
