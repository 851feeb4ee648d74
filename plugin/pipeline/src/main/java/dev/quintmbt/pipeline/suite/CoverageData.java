package dev.quintmbt.pipeline.suite;

import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.core.source.SourceRange;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The coverage data of one spec for the gate and the report, serialized as {@code evidence.json}.
 *
 * @param exercised for each trace and obligation, the index of the first step that exercises it after each init
 * @param varyingFields the variables and views that have at least two distinct values in the traces
 * @param graph the state graph as JSON, which the report embeds unparsed; null unless the model is small
 */
public record CoverageData(
        Map<String, String> sources,
        List<ObligationRecord> obligations,
        Map<String, Map<String, List<Integer>>> exercised,
        List<String> varyingFields,
        List<Citation> citations,
        @Nullable String graph) {
    public static final String FILE = "evidence.json";
    public static final String HAS_INVARIANT = "spec has an invariant";

    /**
     * An obligation.
     *
     * @param hash the hash of the obligation's definition
     * @param unreachable whether a complete search or the solver proved it unreachable
     * @param shortened whether it is a scenario that is replayed without its last, read-only actions
     */
    public record ObligationRecord(
            String id,
            Obligation.Kind kind,
            String hash,
            @Nullable SourceRange at,
            boolean unreachable,
            boolean shortened) {}

    /**
     * A {@code @req} tag in a doc comment.
     *
     * @param obligation the id of the obligation that determines its status; null if there is none
     * @param checked whether the spec's checks evaluate the definition; used if {@code obligation} is null
     */
    public record Citation(
            String requirement,
            String definition,
            @Nullable SourceRange at,
            @Nullable String obligation,
            boolean checked) {}

    public CoverageData withGraph(String graphJson) {
        return new CoverageData(sources, obligations, exercised, varyingFields, citations, graphJson);
    }
}
