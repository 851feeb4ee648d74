package dev.quintmbt.pipeline.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.quintmbt.core.term.Symbol;
import java.util.List;
import java.util.concurrent.Callable;
import javax.lang.model.element.Modifier;

/**
 * Generates {@code <Name>Spec} with its constants and its nested adapter, state, check, recorder and data types. If the
 * instances of a module share an adapter, the types that it uses are in a class of that module instead.
 */
final class SpecClassGenerator {
    private static final TypeName TEST_CLASS =
            ParameterizedTypeName.get(ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class));

    private static final ClassName SHARED_ADAPTER = RuntimeTypes.SPEC_ADAPTER.peerClass("SharedAdapter");

    private final JavaModel javaModel;
    private final boolean isShared;
    private final ClassName adapter;
    private final ClassName state;
    private final ClassName check;

    SpecClassGenerator(JavaModel javaModel) {
        this.javaModel = javaModel;
        this.isShared = javaModel.sharedModule != null;
        this.adapter = javaModel.getNestedClassName("Adapter");
        this.state = javaModel.getNestedClassName("State");
        this.check = javaModel.getNestedClassName("Check");
    }

    JavaSource generateSource() {
        ClassName instanceConstants = javaModel.specClassName.nestedClass("InstanceConstants");
        TypeSpec.Builder type = createClassBuilder(
                        javaModel.specClassName, javaModel.model.mainModule(), javaModel.constants.describeOmissions())
                .addFields(javaModel.constants.generateFields())
                .addField(generateBindingField(instanceConstants))
                .addMethod(generateReplayMethod())
                .addMethod(generateFactoryMethod(
                        "fuzzer", RuntimeTypes.FUZZER, "Prepares a fuzzing run, as the generated fuzz test does."))
                .addMethod(generateFactoryMethod(
                        "concurrentTester",
                        RuntimeTypes.CONCURRENT_TESTER,
                        "Prepares a search for races, as the generated concurrent test does."))
                .addTypes(isShared ? List.of() : generateAdapterTypes())
                .addType(RecorderClassGenerator.generateClass(javaModel))
                .addType(HistoryClassGenerator.generateClass(javaModel))
                .addTypes(
                        isShared
                                ? List.of(javaModel.constants.generateImplementation(
                                        instanceConstants, javaModel.getConstantsClassName()))
                                : javaModel.types.generateDeclarations());
        return SourceEscaper.toGeneratedSource(javaModel.specClassName.packageName(), type.build(), javaModel.specFile);
    }

    /** Each instance of {@code module} generates this class, so its text must not depend on the instance. */
    JavaSource generateSharedSource(Symbol module) {
        TypeSpec type = createClassBuilder(javaModel.typesClassName, module, "")
                .addTypes(generateAdapterTypes())
                .addType(javaModel.constants.generateInterface(javaModel.getConstantsClassName()))
                .addTypes(javaModel.types.generateDeclarations())
                .build();
        return SourceEscaper.toGeneratedSource(
                javaModel.typesClassName.packageName(),
                type,
                requireNonNull(javaModel.model.sourceMap().findLocation(module.site()))
                        .file());
    }

    private static TypeSpec.Builder createClassBuilder(ClassName name, Symbol module, String docSuffix) {
        return TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addJavadoc(SourceEscaper.toJavadoc(
                        "The Quint module `" + module.declaredName() + "` in Java.\n\n" + module.doc() + docSuffix))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
    }

    private FieldSpec generateBindingField(ClassName instanceConstants) {
        return FieldSpec.builder(ParameterizedTypeName.get(RuntimeTypes.SPEC_BINDING, adapter, state, check), "BINDING")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .initializer(
                        "new $T<>($Z$S, $T.class, $T.class, $T::new$L)",
                        RuntimeTypes.SPEC_BINDING,
                        javaModel.name,
                        adapter,
                        state,
                        check,
                        isShared ? CodeBlock.of(",$Wadapter -> adapter.configure(new $T())", instanceConstants) : "")
                .build();
    }

    private List<TypeSpec> generateAdapterTypes() {
        return List.of(generateAdapterInterface(), generateStateRecord(), generateCheckClass());
    }

    /** Returns a builder for a static method that opens a stored trace as a {@code Replay}. */
    static MethodSpec.Builder createReplayFactoryBuilder(JavaModel javaModel, String name) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.STATIC)
                .returns(ParameterizedTypeName.get(RuntimeTypes.REPLAY, javaModel.getNestedClassName("Adapter")))
                .addParameter(TEST_CLASS, "test")
                .addParameter(String.class, "trace");
    }

    private MethodSpec generateReplayMethod() {
        return createReplayFactoryBuilder(javaModel, "replay")
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("Opens one of the stored traces, as each generated test does.\n")
                .addParameter(ParameterizedTypeName.get(ClassName.get(Callable.class), adapter), "adapters")
                .addStatement("return BINDING.replay(test, trace, adapters)")
                .build();
    }

    private MethodSpec generateFactoryMethod(String name, ClassName type, String doc) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .addJavadoc(SourceEscaper.toJavadoc(doc))
                .returns(type)
                .addParameter(TEST_CLASS, "test")
                .addParameter(ParameterizedTypeName.get(ClassName.get(Callable.class), adapter), "adapters")
                .addStatement("return BINDING.$N(test, adapters)", name)
                .build();
    }

    private TypeSpec generateAdapterInterface() {
        TypeSpec.Builder type = TypeSpec.interfaceBuilder(adapter)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("Drives the implementation. Each test makes a new one, and closes it at the end.\n")
                .addSuperinterface(
                        isShared
                                ? ParameterizedTypeName.get(
                                        SHARED_ADAPTER, state, check, javaModel.getConstantsClassName())
                                : ParameterizedTypeName.get(RuntimeTypes.SPEC_ADAPTER, state, check))
                .addMethod(generateOverride(
                        "init", state, "initial", "Puts the implementation in the spec's initial state."));
        for (JavaModel.JavaMethod method : javaModel.methods.values()) {
            type.addMethod(javaModel
                    .createMethodBuilder(method)
                    .addModifiers(Modifier.ABSTRACT)
                    .addJavadoc(SourceEscaper.toJavadoc(method.method().doc()))
                    .addAnnotations(SourceEscaper.createQuintNameAnnotation(
                            method.method().name(), method.name()))
                    .addException(Exception.class)
                    .build());
        }
        return type.addMethod(generateOverride(
                        "observe",
                        check,
                        "check",
                        "Hands the implementation's state to the check, after init and after every step."))
                .build();
    }

    private static MethodSpec generateOverride(String name, TypeName type, String parameter, String doc) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
                .addJavadoc(SourceEscaper.toJavadoc(doc))
                .addAnnotation(Override.class)
                .addParameter(type, parameter)
                .addException(Exception.class)
                .build();
    }

    private TypeSpec generateStateRecord() {
        MethodSpec.Builder components = MethodSpec.constructorBuilder();
        for (JavaModel.JavaField field : javaModel.fields) {
            components.addParameter(ParameterSpec.builder(javaModel.types.toTypeName(field.type()), field.name())
                    .addAnnotations(SourceEscaper.createQuintNameAnnotation(
                            field.field().name(), field.name()))
                    .build());
        }
        return TypeSpec.recordBuilder(state)
                .addModifiers(Modifier.PUBLIC)
                .addJavadoc("A state of the spec.\n")
                .recordConstructor(components.build())
                .build();
    }

    private TypeSpec generateCheckClass() {
        TypeSpec.Builder type = TypeSpec.classBuilder(check)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc(
                        "Takes the implementation's values and compares them with the spec's.\nWhat is not passed is not compared.\n")
                .superclass(ParameterizedTypeName.get(RuntimeTypes.SPEC_CHECK, state, check))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(isShared ? List.of() : List.of(Modifier.PRIVATE))
                        .addParameter(ParameterizedTypeName.get(RuntimeTypes.OBSERVATION, state), "observation")
                        .addStatement("super(observation)")
                        .build());
        for (JavaModel.JavaField field : javaModel.fields) {
            type.addMethod(MethodSpec.methodBuilder(field.name())
                    .addModifiers(Modifier.PUBLIC)
                    .addJavadoc(SourceEscaper.toJavadoc(field.field().doc()))
                    .returns(check)
                    .addParameter(javaModel.types.toTypeName(field.type()), "actual")
                    .addStatement("return compare($S, actual)", field.field().name())
                    .build());
        }
        return type.build();
    }
}
