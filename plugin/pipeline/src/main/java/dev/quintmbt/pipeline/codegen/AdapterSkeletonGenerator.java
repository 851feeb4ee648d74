package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.SpecException;
import javax.lang.model.element.Modifier;

/** Generates an adapter stub whose methods throw {@link UnsupportedOperationException}, and the test base class. */
final class AdapterSkeletonGenerator {
    private final JavaModel javaModel;

    AdapterSkeletonGenerator(JavaModel javaModel) {
        this.javaModel = javaModel;
    }

    JavaSource generateAdapter() {
        ClassName name = javaModel.getAdapterClassName();
        if (name.enclosingClassName() != null) {
            throw new SpecException("The adapter " + name
                    + " is a nested class, which scaffold cannot write. Write it by hand, or name a top-level class.");
        }
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("Connects {@link $T} to the implementation.\n", javaModel.typesClassName)
                .addSuperinterface(javaModel.getNestedClassName("Adapter"));
        if (javaModel.sharedModule != null) {
            type.addField(javaModel.getConstantsClassName(), "constants", Modifier.PRIVATE)
                    .addMethod(createCallbackBuilder(
                                    "configure",
                                    javaModel.getConstantsClassName().simpleName(),
                                    "constants")
                            .addAnnotation(Override.class)
                            .addStatement("this.constants = constants")
                            .build());
        }
        type.addMethod(buildStub(
                createCallbackBuilder("init", "State", "initial"), "start the implementation in the initial state"));
        javaModel
                .methods
                .values()
                .forEach(method -> type.addMethod(buildStub(
                        javaModel.createMethodBuilder(method),
                        "call the implementation's " + method.name()
                                + (method.method().getReturnedVariable() == null ? "" : ", and return its result"))));
        MethodSpec.Builder observe = createCallbackBuilder("observe", "Check", "check");
        javaModel.fields.stream()
                .filter(field -> javaModel.methods.values().stream()
                        .map(method -> method.method().getReturnedVariable())
                        .noneMatch(variable -> variable != null
                                && variable.name().equals(field.field().name())))
                .forEach(field -> observe.addComment("check.$N(...);", field.name()));
        type.addMethod(buildStub(observe, "pass the implementation's values to the check"));
        return SourceEscaper.toAsciiSource(SourceEscaper.createFileBuilder(name.packageName(), type.build())
                .build());
    }

    JavaSource generateBaseClass(ClassName name) {
        TypeSpec type = TypeSpec.classBuilder(name.simpleName())
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .addJavadoc("What the generated tests extend. JUnit extensions and injected fields go here.\n")
                .addMethod(MethodSpec.methodBuilder("newAdapter")
                        .addModifiers(Modifier.PROTECTED)
                        .addJavadoc("Called for each trace, and for each attempt to shrink one.\n")
                        .returns(javaModel.getNestedClassName("Adapter"))
                        .addStatement("return new $T()", javaModel.getAdapterClassName())
                        .build())
                .build();
        return SourceEscaper.toAsciiSource(
                SourceEscaper.createFileBuilder(name.packageName(), type).build());
    }

    private MethodSpec.Builder createCallbackBuilder(String name, String type, String parameter) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(javaModel.getNestedClassName(type), parameter);
    }

    private static MethodSpec buildStub(MethodSpec.Builder method, String todoText) {
        return method.addAnnotation(Override.class)
                .addStatement("throw new $T($S)", UnsupportedOperationException.class, "TODO: " + todoText)
                .build();
    }
}
