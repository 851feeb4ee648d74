package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.term.QualifiedName;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Generates a spec's {@code History}, which forwards each action to an adapter and records the call. */
final class HistoryClassGenerator {
    private HistoryClassGenerator() {}

    static TypeSpec generateClass(JavaModel javaModel) {
        ClassName history = javaModel.specClassName.nestedClass(javaModel.types.allocateNestedName("History"));
        TypeSpec.Builder type = TypeSpec.classBuilder(history)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc(
                        "Records the calls that several threads make on one adapter, to verify that they are linearizable.\n")
                .superclass(ParameterizedTypeName.get(RuntimeTypes.SPEC_HISTORY, history))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("Puts the adapter in an initial state of the spec.\n")
                        .addParameter(javaModel.getNestedClassName("Adapter"), "adapter")
                        .addException(Exception.class)
                        .addStatement("super($T.BINDING, adapter)", javaModel.specClassName)
                        .build());
        Iterator<String> names = JavaNames.assignMemberNames(
                        javaModel.methods.values().stream()
                                .map(method -> QualifiedName.of(List.of(), method.name()))
                                .toList(),
                        Set.of("verify", "invoke", "allowAnyArguments", "partitionBy"))
                .iterator();
        for (JavaModel.JavaMethod method : javaModel.methods.values()) {
            type.addMethod(javaModel
                    .createMethodBuilder(method)
                    .setName(names.next())
                    .returns(javaModel.getReturnType(method))
                    .addException(Exception.class)
                    .addStatement(
                            javaModel.getReturnType(method).equals(TypeName.VOID) ? "invoke($L)" : "return invoke($L)",
                            RecorderClassGenerator.formatActionAndArguments(method))
                    .build());
        }
        return type.build();
    }
}
