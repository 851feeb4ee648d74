package dev.quintmbt.junit.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.trace.TraceFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares the exceptions that an adapter threw for the console. */
final class AdapterExceptions {
    private static final int MAX_FORMATTED_FRAMES = 12;

    /** Matches the classes that call an adapter. */
    private static final Pattern CALLER_CLASS = Pattern.compile(
            "dev\\.quintmbt\\.junit\\.internal\\.(replay\\.(AdapterSession|TraceExecutor)|concurrent\\.).*");

    /** Replaces an exception whose text has control characters. */
    private static final class EscapedException extends Exception {
        EscapedException(Throwable original) {
            super(Strings.escapeControlCharacters(original.toString()));
            setStackTrace(original.getStackTrace());
        }

        /** Prints as the original does, under its class name. */
        @Override
        @SuppressWarnings("OverrideThrowableToString")
        public String toString() {
            return requireNonNull(getMessage());
        }
    }

    private AdapterExceptions() {}

    /**
     * Removes the frames below the adapter from {@code thrown}, its causes and its suppressed exceptions. Returns it, or
     * an escaped copy if one of them would print a control character.
     */
    static Throwable sanitize(Throwable thrown) {
        Set<Throwable> all = Collections.newSetFromMap(new IdentityHashMap<>());
        collectExceptions(thrown, all);
        all.forEach(exception -> exception.setStackTrace(trimFrames(exception.getStackTrace())));
        if (all.stream()
                .map(Throwable::toString)
                .allMatch(text -> Strings.escapeControlCharacters(text).equals(text))) {
            return thrown;
        }
        IdentityHashMap<Throwable, Throwable> copies = new IdentityHashMap<>();
        all.forEach(exception -> copies.put(exception, new EscapedException(exception)));
        copies.forEach((original, copy) -> {
            copy.initCause(copies.get(original.getCause()));
            Stream.of(original.getSuppressed()).map(copies::get).forEach(copy::addSuppressed);
        });
        return requireNonNull(copies.get(thrown));
    }

    private static void collectExceptions(@Nullable Throwable thrown, Set<Throwable> all) {
        if (thrown != null && all.add(thrown)) {
            collectExceptions(thrown.getCause(), all);
            Stream.of(thrown.getSuppressed()).forEach(suppressed -> collectExceptions(suppressed, all));
        }
    }

    /** Returns the frames above the call of the adapter; all {@code frames} if the caller itself threw. */
    static StackTraceElement[] trimFrames(StackTraceElement[] frames) {
        int end = 0;
        while (end < frames.length
                && !CALLER_CLASS.matcher(frames[end].getClassName()).matches()) {
            end++;
        }
        while (end > 0 && frames[end - 1].getClassName().matches("(jdk\\.internal|java\\.lang)\\.reflect\\..*")) {
            end--;
        }
        return end == 0 ? frames : Arrays.copyOf(frames, end);
    }

    /** Returns the innermost frames of {@code thrown}, each on a new line. */
    static String formatFrames(Throwable thrown) {
        List<String> lines = Stream.of(trimFrames(thrown.getStackTrace()))
                .map(frame -> "  at " + frame)
                .toList();
        return TraceFormatter.truncateLines(lines, MAX_FORMATTED_FRAMES).stream()
                .map(line -> "\n" + line)
                .collect(joining());
    }
}
