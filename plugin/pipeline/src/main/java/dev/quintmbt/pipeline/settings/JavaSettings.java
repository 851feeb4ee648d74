package dev.quintmbt.pipeline.settings;

import static java.util.stream.Collectors.joining;

import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * The code generation settings of a spec.
 *
 * @param adapter the adapter's class name; null to derive it from the spec name
 */
public record JavaSettings(
        Output output,
        String packageName,
        @Nullable String adapter,
        @Nullable String baseClass,
        boolean sharesAdapter,
        IntegerWidth integers,
        Runner runner,
        ItfFiles itfFiles,
        boolean refusals,
        Shard shard,
        FuzzSettings fuzzing) {

    public enum Output {
        NOTHING,
        /** The spec's types and its recorder. */
        TYPES,
        /** The types, the recorder and a test for each trace. */
        TESTS
    }

    /** Which traces of the suite are also written as ITF. */
    public enum ItfFiles {
        /** Those that are not very large. */
        AUTO,
        ALL
    }

    public enum IntegerWidth {
        AUTO,
        LONG,
        BIG
    }

    /** The Maven plugin that runs the tests, which it selects by class name suffix. */
    public enum Runner {
        SUREFIRE,
        FAILSAFE;

        public String getClassSuffix() {
            return this == SUREFIRE ? "Test" : "IT";
        }
    }

    static JavaSettings read(LayeredSettings values, String groupId, long seed) {
        String adapter = values.getJavaName(Setting.ADAPTER);
        Output output = !values.getBoolean(Setting.REPLAY, true)
                ? Output.NOTHING
                : "none".equalsIgnoreCase(adapter) ? Output.TYPES : Output.TESTS;
        return new JavaSettings(
                output,
                Objects.requireNonNullElse(values.getJavaName(Setting.PACKAGE_NAME), toPackageName(groupId)),
                adapter,
                values.getJavaName(Setting.BASE_CLASS),
                values.getBoolean(Setting.SHARE_ADAPTER, false),
                values.getEnum(Setting.INTEGERS, IntegerWidth.AUTO),
                values.getEnum(Setting.RUNNER, Runner.SUREFIRE),
                values.getEnum(Setting.ITF, ItfFiles.AUTO),
                values.getBoolean(Setting.REFUSALS, false),
                Shard.read(values),
                FuzzSettings.read(values, seed, Shard.read(values)));
    }

    private static String toPackageName(String groupId) {
        return Stream.of(groupId.split("\\.", -1))
                .map(part -> part.replaceAll("\\W", "_"))
                .map(part -> SourceVersion.isKeyword(part)
                        ? part + "_"
                        : SourceVersion.isIdentifier(part) ? part : "_" + part)
                .collect(joining("."));
    }

    JavaSettings withoutOutput() {
        return copyWith(Output.NOTHING, fuzzing);
    }

    /** Returns these settings without the fuzz test and the concurrent test. */
    public JavaSettings withoutFuzzing() {
        return copyWith(output, fuzzing.disable());
    }

    private JavaSettings copyWith(Output newOutput, FuzzSettings newFuzzing) {
        return new JavaSettings(
                newOutput,
                packageName,
                adapter,
                baseClass,
                sharesAdapter,
                integers,
                runner,
                itfFiles,
                refusals,
                shard,
                newFuzzing);
    }
}
