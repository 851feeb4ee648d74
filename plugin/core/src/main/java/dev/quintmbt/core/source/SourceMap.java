package dev.quintmbt.core.source;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps sites to the text of a spec. */
public record SourceMap(Map<Integer, SourceRange> locations, SourceFiles sources) {
    public @Nullable SourceRange findLocation(int site) {
        return locations.get(Sites.toSourceId(site));
    }

    /** Returns {@code message} after the location of {@code site}, with the source line. */
    public String formatDiagnostic(int site, String message) {
        return sources.formatDiagnostic(findLocation(site), message);
    }

    /** Returns the source text at {@code site}, on one line. */
    public String getExcerpt(int site) {
        SourceRange range = findLocation(site);
        return range == null ? "" : sources.getExcerpt(range);
    }
}
