package dev.quintmbt.junit.internal.replay;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** A failure that is explained elsewhere. It prints as one line, since it has no stack trace. */
final class BriefAssertionFailedError extends AssertionFailedError {
    BriefAssertionFailedError(AssertionFailedError full, String line) {
        super(line, full.getExpected(), full.getActual(), full.getCause());
    }

    BriefAssertionFailedError(String line, @Nullable Throwable cause) {
        super(line, cause);
    }

    /** Omits the line end, which Surefire would print as a blank line for each test. */
    @Override
    public void printStackTrace(PrintWriter writer) {
        if (getCause() == null && getSuppressed().length == 0) {
            writer.print(this);
        } else {
            super.printStackTrace(writer);
        }
    }
}
