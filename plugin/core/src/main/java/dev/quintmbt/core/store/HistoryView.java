package dev.quintmbt.core.store;

import java.util.List;

/**
 * The end of a history that a test rejected, as the report draws it.
 *
 * @param history what the history is, such as its file
 * @param omittedCount the earlier operations that are left out
 */
public record HistoryView(String history, String headline, List<Span> operations, int omittedCount) {
    /**
     * An operation. {@code start} and {@code end} are ranks among the events that are shown.
     *
     * @param end -1 if it never completed
     * @param order its position in the longest linearization, from 1; 0 if it is not part of that
     */
    public record Span(String process, String label, int start, int end, int order, boolean unexplained) {}
}
