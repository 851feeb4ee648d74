package dev.quintmbt.pipeline.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} partitions of the traces. {@code index} is 1-based. */
public record Shard(int index, int count) {
    private static final Pattern SHARD_PATTERN = Pattern.compile("(\\d{1,6})\\s*(?:/|of)\\s*(\\d{1,6})");

    static Shard read(LayeredSettings values) {
        Matcher matcher = SHARD_PATTERN.matcher(values.getString(Setting.SHARD, "1/1"));
        if (!matcher.matches()
                || Integer.parseInt(matcher.group(1)) < 1
                || Integer.parseInt(matcher.group(1)) > Integer.parseInt(matcher.group(2))) {
            throw values.createInvalidValueError(Setting.SHARD, "INDEX/COUNT with 1 <= INDEX <= COUNT, such as 2/5");
        }
        return new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
    }

    /** Assigns traces round-robin, offset by the hash of {@code specName} to distribute small specs across shards. */
    public boolean containsTrace(String specName, int traceIndex) {
        return Math.floorMod(specName.hashCode() + (long) traceIndex, count) == index - 1;
    }
}
