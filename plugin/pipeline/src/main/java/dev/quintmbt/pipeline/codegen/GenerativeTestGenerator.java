package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.store.OutputLayout;
import dev.quintmbt.pipeline.settings.FuzzSettings;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Generates {@code <Name>FuzzTest} and {@code <Name>ConcurrentTest}, which generate their traces when they run. */
final class GenerativeTestGenerator {
    private final JavaModel javaModel;
    private final FuzzSettings settings;

    GenerativeTestGenerator(JavaModel javaModel) {
        this.javaModel = javaModel;
        this.settings = javaModel.fuzzing;
    }

    Map<String, JavaSource> generateSources() {
        Map<String, JavaSource> sources = new TreeMap<>();
        if (settings.hasFuzzTest()) {
            sources.put(
                    OutputLayout.FUZZ,
                    generateSource(
                            "Fuzz",
                            "Generates traces of the spec and replays them, until `fuzzSteps` or `fuzzTime` is reached.",
                            "Fuzzing with seed " + settings.seed(),
                            "fuzzer",
                            settings.maxSteps() == FuzzSettings.UNLIMITED
                                    ? ""
                                    : "\n.maxSteps(" + settings.maxSteps() + ")"));
        }
        if (settings.hasConcurrentTest()) {
            sources.put(
                    OutputLayout.CONCURRENT,
                    generateSource(
                            "Concurrent",
                            "Calls one adapter from several threads, and checks that each history is linearizable.",
                            "Calls from " + settings.threads() + " threads are linearizable",
                            "concurrentTester",
                            "\n.threads(" + settings.threads() + ")"
                                    + (settings.scheduler() == FuzzSettings.Scheduler.LINCHECK
                                            ? "\n.useLincheck()"
                                            : "")));
        }
        return sources;
    }

    private JavaSource generateSource(
            String kind, String doc, String displayName, String factoryMethod, String options) {
        CodeBlock adapters = javaModel.baseClass == null
                ? CodeBlock.of("$T::new", javaModel.getAdapterClassName())
                : CodeBlock.of("this::newAdapter");
        CodeBlock maxTime = settings.maxMillis() % 1000 == 0
                ? CodeBlock.of("$T.ofSeconds($L)", Duration.class, toLiteral(settings.maxMillis() / 1000))
                : CodeBlock.of("$T.ofMillis($L)", Duration.class, toLiteral(settings.maxMillis()));
        TypeSpec type = TestClassGenerator.createClassBuilder(javaModel, kind, doc)
                .addMethod(TestClassGenerator.createTestBuilder("run", displayName)
                        .addStatement(
                                "$T.$N(getClass(), $L)\n.seed($L)" + options + "\n.maxTime($L)\n.run()",
                                javaModel.specClassName,
                                factoryMethod,
                                adapters,
                                toLiteral(settings.seed()),
                                maxTime)
                        .build())
                .build();
        return SourceEscaper.toGeneratedSource(javaModel.specClassName.packageName(), type, javaModel.specFile);
    }

    private static String toLiteral(long number) {
        return number + (number == (int) number ? "" : "L");
    }
}
