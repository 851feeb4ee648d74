package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import javax.lang.model.element.Modifier;

/** Generates {@code <Name>Traces}, which holds the adapter's constructor reference. One per test is slow to compile. */
final class TracesClassGenerator {
    private TracesClassGenerator() {}

    static JavaSource generateSource(JavaModel javaModel) {
        TypeSpec type = TypeSpec.classBuilder(javaModel.tracesClassName)
                .addModifiers(Modifier.FINAL)
                .addJavadoc("Opens a stored trace for its test, with a new adapter for each pass over it.\n")
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(SpecClassGenerator.createReplayFactoryBuilder(javaModel, "open")
                        .addStatement(
                                "return $T.replay(test, trace, $T::new)",
                                javaModel.specClassName,
                                javaModel.getAdapterClassName())
                        .build())
                .build();
        return SourceEscaper.toGeneratedSource(javaModel.specClassName.packageName(), type, javaModel.specFile);
    }
}
