package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.term.QualifiedName;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Generates a spec's {@code Recorder}, with one method per action and one {@code saw} method per state field. */
final class RecorderClassGenerator {
    private RecorderClassGenerator() {}

    static TypeSpec generateClass(JavaModel javaModel) {
        ClassName recorder = javaModel.specClassName.nestedClass("Recorder");
        TypeSpec.Builder type = TypeSpec.classBuilder(recorder)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("Takes down what the implementation did, to verify that the spec allows it.\n")
                .superclass(ParameterizedTypeName.get(RuntimeTypes.SPEC_RECORDER, recorder))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addStatement("super($T.BINDING)", javaModel.specClassName)
                        .build());
        List<String> preferredNames = Stream.concat(
                        javaModel.methods.values().stream().map(JavaModel.JavaMethod::name),
                        javaModel.fields.stream().map(field -> "saw" + JavaNames.toUpperCamel(field.name())))
                .toList();
        Iterator<String> names = JavaNames.assignMemberNames(
                        preferredNames.stream()
                                .map(name -> QualifiedName.of(List.of(), name))
                                .toList(),
                        Set.of(
                                "restart",
                                "verify",
                                "called",
                                "returned",
                                "saw",
                                "allowAnyArguments",
                                "partitionBy",
                                "verifyHistory"))
                .iterator();
        for (JavaModel.JavaMethod method : javaModel.methods.values()) {
            String name = names.next();
            CodeBlock arguments = formatActionAndArguments(method);
            type.addMethod(javaModel
                    .createMethodBuilder(method)
                    .setName(name)
                    .returns(recorder)
                    .addStatement("return called($L)", arguments)
                    .build());
            TypeName resultType = javaModel.getReturnType(method);
            if (!resultType.equals(TypeName.VOID)) {
                String result = JavaNames.assignVariableNames(Stream.concat(
                                        method.parameters().stream().map(JavaModel.JavaParameter::name),
                                        Stream.of("result"))
                                .toList())
                        .getLast();
                type.addMethod(javaModel
                        .createMethodBuilder(method)
                        .setName(name)
                        .returns(recorder)
                        .addParameter(resultType, result)
                        .addStatement("return returned($N, $L)", result, arguments)
                        .build());
            }
        }
        for (JavaModel.JavaField field : javaModel.fields) {
            type.addMethod(MethodSpec.methodBuilder(names.next())
                    .addModifiers(Modifier.PUBLIC)
                    .returns(recorder)
                    .addParameter(javaModel.types.toTypeName(field.type()), "actual")
                    .addStatement("return saw($S, actual)", field.field().name())
                    .build());
        }
        return type.build();
    }

    /** Returns the name of the action as a literal, followed by the names of the method's parameters. */
    static CodeBlock formatActionAndArguments(JavaModel.JavaMethod method) {
        return Stream.concat(
                        Stream.of(CodeBlock.of("$S", method.method().name())),
                        method.parameters().stream().map(parameter -> CodeBlock.of("$N", parameter.name())))
                .collect(CodeBlock.joining(", "));
    }
}
