package dev.quintmbt.junit.internal.replay;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.junit.Observation;
import dev.quintmbt.junit.Refusal;
import dev.quintmbt.junit.ReplayException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Creates the exceptions with which tests fail: escaped, and without the frames of this library. */
public final class TestExceptions {
    private TestExceptions() {}

    /** @param cause an exception of the adapter */
    public static AssertionFailedError createError(String message, @Nullable Throwable cause) {
        return removeLibraryFrames(new AssertionFailedError(
                Strings.escapeControlCharacters(message), cause == null ? null : AdapterExceptions.sanitize(cause)));
    }

    /** Returns the exception for a failure whose result is stored: its first line, if the build prints the rest. */
    public static AssertionError abbreviateIfDeferred(AssertionError error) {
        String firstLine =
                String.valueOf(error.getMessage()).lines().findFirst().orElse("");
        return TestJvm.hasBriefFailures() ? (AssertionError) abbreviate(error, firstLine) : error;
    }

    /** Creates the exception for {@code failure}, with values for IDE diffs and the adapter's exception as cause. */
    static Throwable createException(String message, Failure failure) {
        String text = Strings.escapeControlCharacters(message);
        Throwable thrown = failure.thrown();
        if (thrown == null) {
            return removeLibraryFrames(new AssertionFailedError(
                    text,
                    formatValues(failure, Observation.Mismatch::expected),
                    formatValues(failure, Observation.Mismatch::actual)));
        }
        if (thrown instanceof AssertionFailedError assertion
                && assertion.isExpectedDefined()
                && assertion.isActualDefined()) {
            return removeLibraryFrames(new AssertionFailedError(
                    text, assertion.getExpected(), assertion.getActual(), AdapterExceptions.sanitize(thrown)));
        }
        Throwable cause = failure.isThrownByLibrary() ? null : thrown;
        return thrown instanceof AssertionError || thrown instanceof Refusal
                ? createError(text, cause)
                : removeLibraryFrames(
                        new ReplayException(text, cause == null ? null : AdapterExceptions.sanitize(cause)));
    }

    /** Returns {@code full} with the message {@code line} and no stack trace. Its cause keeps its own. */
    static Throwable abbreviate(Throwable full, String line) {
        String text = Strings.toSingleLine(line);
        Throwable brief = switch (full) {
            case AssertionFailedError error
            when error.isExpectedDefined() -> new BriefAssertionFailedError(error, text);
            case AssertionError _ -> new BriefAssertionFailedError(text, full.getCause());
            default -> new ReplayException(text, full.getCause());
        };
        brief.setStackTrace(new StackTraceElement[0]);
        return brief;
    }

    /** The first remaining frame is the failing call in the test. */
    private static <T extends Throwable> T removeLibraryFrames(T thrown) {
        thrown.setStackTrace(Stream.of(thrown.getStackTrace())
                .dropWhile(frame -> frame.getClassName().matches("(dev\\.quintmbt\\.junit|java)\\..*|.*\\$Proxy\\d+"))
                .toArray(StackTraceElement[]::new));
        return thrown;
    }

    private static String formatValues(Failure failure, Function<Observation.Mismatch, Value> selector) {
        return failure.mismatches().stream()
                .map(mismatch -> Strings.escapeControlCharacters(mismatch.label() + " = " + selector.apply(mismatch)))
                .collect(joining("\n"));
    }
}
