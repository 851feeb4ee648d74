package dev.quintmbt.core.trace;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A sequence of steps. Step 0 is the initial step.
 *
 * @param meta the scalar fields of the file's {@code #meta}
 */
public record Trace(Map<String, String> meta, List<Step> steps) {
    /** The key for the version of this plugin's ITF extensions. Traces from other tools have none. */
    public static final String FORMAT_VERSION = "formatVersion";

    public static final String SOURCE = "source";
    public static final String DESCRIPTION = "description";
    /** The key for a command that reproduces the trace. */
    public static final String REPRODUCE = "reproduce";

    /** The key for ITF's top-level field {@code loop}: the index of the state after which the steps repeat forever. */
    public static final String LOOP = "loop";

    /** The key for a concurrent scenario: how many of the trace's last calls each thread makes, as in "2,1". */
    public static final String THREADS = "threads";

    /**
     * Returns the number of calls of each thread; empty for a sequential trace.
     *
     * @throws SpecException if the numbers are malformed, or do not fit the steps
     */
    public List<Integer> parseThreadCallCounts() {
        String text = meta.get(THREADS);
        if (text == null) {
            return List.of();
        }
        List<Integer> counts = text.matches("\\s*[1-9]\\d?(\\s*,\\s*[1-9]\\d?){1,15}\\s*")
                ? Stream.of(text.split(",", -1))
                        .map(count -> Integer.parseInt(count.strip()))
                        .toList()
                : List.of();
        long callCount = steps.stream()
                .flatMap(step -> step.calls().stream())
                .filter(Call::callsMethod)
                .count();
        if (counts.isEmpty() || counts.stream().mapToInt(count -> count).sum() > callCount) {
            throw new SpecException("\"threads\" is \"" + text
                    + "\", but must say how many of the last calls each of 2 to 16 threads makes,"
                    + " as in \"2,1\". The trace has " + Strings.formatCount(callCount, "call") + ".");
        }
        return counts;
    }

    public static Trace of(List<Step> steps) {
        return new Trace(Map.of(), steps);
    }

    public Trace withMeta(String key, String text) {
        Map<String, String> extended = new LinkedHashMap<>(meta);
        extended.put(key, text);
        return new Trace(extended, steps);
    }

    public String getDescription() {
        return meta.getOrDefault(DESCRIPTION, "");
    }

    /** Returns the value of {@link #LOOP}; -1 if the trace is finite. */
    public int getLoopIndex() {
        String text = meta.getOrDefault(LOOP, "");
        return text.matches("\\d{1,9}") && Integer.parseInt(text) < steps.size() ? Integer.parseInt(text) : -1;
    }

    /** The number of steps after the initial one. */
    public int getLength() {
        return steps.size() - 1;
    }

    /** Returns a fingerprint of the actions, arguments and states. Ignores {@code meta}, call kinds and choices. */
    public long computeFingerprint() {
        long hash = 0;
        for (Step step : steps) {
            for (Call call : step.calls()) {
                hash = Fingerprints.combine(
                        hash, Fingerprints.of(call.action() + call.arguments().keySet()));
                hash = Fingerprints.of(hash, call.arguments().values().toArray(Value[]::new));
            }
            hash = Fingerprints.of(hash, step.state().values().toArray(Value[]::new));
        }
        return hash;
    }

    /** Returns whether the states hold more than {@code limit} values in all, counting nested ones and repetitions. */
    public boolean hasMoreValuesThan(long limit) {
        long remaining = limit;
        for (Step step : steps) {
            for (Value value : step.state().values()) {
                remaining -= ValueStructure.countValues(value, remaining);
                if (remaining < 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
