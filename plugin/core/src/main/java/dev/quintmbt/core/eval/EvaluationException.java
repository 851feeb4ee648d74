package dev.quintmbt.core.eval;

import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.source.SourceRange;
import org.jspecify.annotations.Nullable;

/** A run-time error in the spec. */
public final class EvaluationException extends RuntimeException {
    private final int site;

    private final boolean exceedsLimit;

    public EvaluationException(int site, String message) {
        this(site, message, false);
    }

    EvaluationException(int site, String message, boolean exceedsLimit) {
        super(message, null, false, false);
        this.site = site;
        this.exceedsLimit = exceedsLimit;
    }

    /** Whether the value is defined, but larger than the engine's limits. */
    public boolean exceedsLimit() {
        return exceedsLimit;
    }

    public String formatMessage(SourceMap sourceMap) {
        return sourceMap.formatDiagnostic(site, String.valueOf(getMessage()));
    }

    public @Nullable SourceRange findLocation(SourceMap sourceMap) {
        return sourceMap.findLocation(site);
    }
}
