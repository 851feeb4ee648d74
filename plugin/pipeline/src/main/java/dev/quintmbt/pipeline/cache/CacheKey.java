package dev.quintmbt.pipeline.cache;

import java.util.Optional;

/** Fingerprints of all inputs of a compilation unit other than the spec sources. */
public record CacheKey(String plugin, String settings, String pins) {
    /** Describes the first component that differs from {@code previous}; empty if the keys are equal. */
    Optional<String> findChangeSince(CacheKey previous) {
        if (!plugin.equals(previous.plugin)) {
            return Optional.of("the plugin");
        } else if (!settings.equals(previous.settings)) {
            return Optional.of("a setting");
        }
        return pins.equals(previous.pins) ? Optional.empty() : Optional.of("a pinned trace");
    }
}
