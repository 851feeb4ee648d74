package dev.quintmbt.pipeline.cache;

import dev.quintmbt.core.store.AdapterDescriptor;
import dev.quintmbt.pipeline.check.Summary;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The build result of one spec.
 *
 * @param summary null if the spec was not selected
 * @param adapter the user's top-level class that the tests need, the adapter or a base class; null if no Java was
 *     generated
 * @param tests the class of each trace's test, by the trace's id
 * @param generativeTests the classes of the fuzz test and the concurrent test, by the ids of their results
 * @param kinds the kind of each trace, by id
 * @param checksums the checksum of each binary trace, by id
 * @param inOtherShards the ids of the traces whose tests belong to other shards
 * @param adapterDescriptor null if no Java was generated
 * @param fields the names of the variables and views that an adapter can compare
 */
public record BuiltSpec(
        String name,
        String origin,
        @Nullable Summary summary,
        @Nullable String adapter,
        boolean hasBaseClass,
        Map<String, String> tests,
        Map<String, String> generativeTests,
        Map<String, TraceKind> kinds,
        Map<String, String> checksums,
        List<String> inOtherShards,
        @Nullable AdapterDescriptor adapterDescriptor,
        List<String> fields) {}
