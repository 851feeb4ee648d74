package dev.quintmbt.pipeline.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Generates the JUnit class for one trace, with one statement per call. */
final class TestClassGenerator {
    /** In units of {@link LiteralWriter#estimateSize}, each at most about 15 bytes of bytecode and 3 constants. */
    private static final int MAX_ARGUMENT_SIZE = 60;

    private static final int MAX_RESULT_LENGTH = 60;
    private static final int MAX_DISPLAY_NAME_LENGTH = 200;
    private static final int MAX_METHOD_SIZE = 2_500;
    private static final int MAX_CLASS_SIZE = 15_000;

    private final JavaModel javaModel;
    private final String traceId;
    private final Trace trace;
    private final TypeName adapterType;
    private final TypeName replayType;

    private final List<CodeBuffer> methodBodies = new ArrayList<>(List.of(new CodeBuffer()));
    private int totalSize;
    private boolean usesAdapter;

    TestClassGenerator(JavaModel javaModel, String traceId, Trace trace) {
        this.javaModel = javaModel;
        this.traceId = traceId;
        this.trace = trace;
        this.adapterType = javaModel.getNestedClassName("Adapter");
        this.replayType = ParameterizedTypeName.get(RuntimeTypes.REPLAY, adapterType);
    }

    /** Starts the class {@code <Name><infix>Test}, with its tag and base class. */
    static TypeSpec.Builder createClassBuilder(JavaModel javaModel, String infix, String doc) {
        TypeSpec.Builder type = TypeSpec.classBuilder(
                        JavaNames.toUpperCamel(javaModel.name) + infix + javaModel.testSuffix)
                .addJavadoc(SourceEscaper.toJavadoc(doc))
                .addAnnotation(AnnotationSpec.builder(RuntimeTypes.TAG)
                        .addMember("value", "$S", "quint")
                        .build());
        return javaModel.baseClass == null ? type : type.superclass(javaModel.baseClass);
    }

    /** Starts the test method {@code name}. {@code description} has the format of a trace's, and says what it is for. */
    static MethodSpec.Builder createTestBuilder(String name, String description) {
        String line =
                description.replace("`", "").strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
        String displayName = Strings.toSingleLine(Strings.abbreviate(line, MAX_DISPLAY_NAME_LENGTH));
        return MethodSpec.methodBuilder(name)
                .addAnnotation(RuntimeTypes.TEST)
                .addAnnotation(AnnotationSpec.builder(RuntimeTypes.DISPLAY_NAME)
                        .addMember("value", "$L", SourceEscaper.toStringLiteral(displayName))
                        .build());
    }

    JavaSource generateSource() {
        String reproduceCommand = trace.meta().get(Trace.REPRODUCE);
        TypeSpec.Builder type = createClassBuilder(
                javaModel,
                JavaNames.toUpperCamel(traceId),
                trace.getDescription()
                        + (reproduceCommand == null ? "" : "\n\nThe same trace: `" + reproduceCommand + "`"));
        MethodSpec.Builder test =
                createTestBuilder("replay", trace.getDescription()).addException(Exception.class);
        if (javaModel.baseClass != null) {
            test.addStatement(
                    "var replay = $T.replay(getClass(), $S, this::newAdapter)", javaModel.specClassName, traceId);
        } else {
            test.addStatement("var replay = $T.open(getClass(), $S)", javaModel.tracesClassName, traceId);
        }

        writeCalls();
        test.addStatement(usesAdapter || methodBodies.size() > 1 ? "var adapter = replay.start()" : "replay.start()");
        List<MethodSpec> helpers = new ArrayList<>();
        for (CodeBuffer methodBody : methodBodies) {
            CodeBlock lines = methodBody.toCodeBlock();
            if (methodBodies.size() == 1) {
                test.addCode(lines);
            } else {
                helpers.add(MethodSpec.methodBuilder("part" + (helpers.size() + 1))
                        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                        .addParameter(replayType, "replay")
                        .addParameter(adapterType, "adapter")
                        .addException(Exception.class)
                        .addCode(lines)
                        .build());
                test.addStatement("part$L(replay, adapter)", helpers.size());
            }
        }
        type.addMethod(test.addStatement("replay.finish()").build()).addMethods(helpers);
        return SourceEscaper.toGeneratedSource(javaModel.specClassName.packageName(), type.build(), javaModel.specFile);
    }

    /** Splits the calls across {@code methodBodies} to stay within the JVM's method and constant pool limits. */
    private void writeCalls() {
        for (Step step : trace.steps().subList(1, trace.steps().size())) {
            if (totalSize > MAX_CLASS_SIZE) {
                getLastMethodBody().appendText("replay.rest();\n");
                return;
            }
            for (Call call : step.calls()) {
                if (totalSize > methodBodies.size() * MAX_METHOD_SIZE) {
                    methodBodies.add(new CodeBuffer());
                }
                writeCall(call, getLastMethodBody());
            }
        }
    }

    private CodeBuffer getLastMethodBody() {
        return methodBodies.getLast();
    }

    private void writeCall(Call call, CodeBuffer code) {
        totalSize++;
        if (!call.callsMethod()) {
            String method = call.kind() == Call.Kind.INIT
                    ? "restart"
                    : call.kind() == Call.Kind.INTERNAL ? "internal" : "stutter";
            code.appendText("replay." + method + "(); // " + call.action() + "\n");
            return;
        }
        boolean allowed = call.kind() == Call.Kind.ACTION;
        usesAdapter |= allowed;
        JavaModel.JavaMethod method = requireNonNull(javaModel.methods.get(call.action()));
        code.appendText(allowed ? "adapter." : "replay.forbidden().")
                .appendText(method.name())
                .appendArguments(
                        method.parameters().size(),
                        i -> writeArgument(call, method.parameters().get(i), i, code))
                .appendText(";" + formatResultComment(call) + "\n");
    }

    private static String formatResultComment(Call call) {
        // The compiler reads a backslash and a u as an escape, even in a comment.
        return call.result() == null
                ? ""
                : " // "
                        + ValuePrinter.printAbbreviated(call.result(), MAX_RESULT_LENGTH)
                                .replaceAll("[^ -~]|\\\\", "?");
    }

    private void writeArgument(Call call, JavaModel.JavaParameter parameter, int index, CodeBuffer code) {
        Value value = call.arguments().get(parameter.parameter().name());
        int argumentSize = value == null ? 1 : LiteralWriter.estimateSize(value);
        totalSize += argumentSize > MAX_ARGUMENT_SIZE ? 1 : argumentSize;
        if (value == null) {
            code.appendType(Optional.class).appendText(".empty()");
        } else if (argumentSize > MAX_ARGUMENT_SIZE) {
            code.appendText("replay.argument(" + index + ")");
        } else if (parameter.parameter().optional()) {
            code.appendType(Optional.class).appendText(".of(");
            new LiteralWriter(javaModel.types, code).writeValue(value, parameter.type(), true);
            code.appendText(")");
        } else {
            new LiteralWriter(javaModel.types, code).writeValue(value, parameter.type(), false);
        }
    }
}
