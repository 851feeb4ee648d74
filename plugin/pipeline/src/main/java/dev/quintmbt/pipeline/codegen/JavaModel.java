package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.action.StateField;
import dev.quintmbt.core.conformance.ValueCoercer;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.model.SpecConstant;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.pipeline.settings.FuzzSettings;
import dev.quintmbt.pipeline.settings.JavaSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The entry point of code generation for one spec: its adapter signature, mapped to Java names and types. */
public final class JavaModel {
    private static final Set<String> ADAPTER_METHODS = Set.of("init", "observe", "close", "settleTime", "stepTimeout");
    private static final Set<String> SHARED_ADAPTER_METHODS =
            Stream.concat(ADAPTER_METHODS.stream(), Stream.of("configure")).collect(Collectors.toUnmodifiableSet());
    private static final Set<String> CHECK_METHODS = Set.of("that", "expected", "isLast", "compare");

    final String name;
    final String specFile;
    final Model model;
    final ClassName specClassName;

    /** The module whose instances share the adapter and the types; null if this spec has its own. */
    final @Nullable Symbol sharedModule;

    /** The class that declares the adapter and the types: that of the shared module, or else {@code specClassName}. */
    final ClassName typesClassName;

    final ConstantsGenerator constants;
    final ClassName tracesClassName;
    final JavaTypes types;
    final String testSuffix;
    final FuzzSettings fuzzing;
    final @Nullable ClassName baseClass;
    final List<JavaField> fields = new ArrayList<>();
    final Map<String, JavaMethod> methods = new LinkedHashMap<>();

    private final ClassName adapter;

    record JavaField(StateField field, String name, JavaType type) {}

    record JavaParameter(AdapterMethod.Parameter parameter, String name, JavaType type) {}

    record JavaMethod(AdapterMethod method, String name, List<JavaParameter> parameters) {}

    /** @throws SpecException if {@code signature} uses a type that has no Java representation */
    public JavaModel(
            String name,
            String specFile,
            Model model,
            AdapterSignature signature,
            List<SpecConstant> specConstants,
            @Nullable Symbol sharedModule,
            JavaSettings settings) {
        this.testSuffix = settings.runner().getClassSuffix();
        this.baseClass =
                settings.baseClass() == null ? null : parseClassName(settings.baseClass(), settings.packageName());
        this.fuzzing = settings.fuzzing();
        this.name = name;
        this.specFile = specFile;
        this.model = model;
        this.specClassName = ClassName.get(settings.packageName(), JavaNames.toSpecClassName(name));
        this.sharedModule = sharedModule;
        String typesName = sharedModule == null ? name : sharedModule.declaredName();
        this.typesClassName = specClassName.peerClass(JavaNames.toSpecClassName(typesName));
        if (sharedModule != null && typesClassName.simpleName().equalsIgnoreCase(specClassName.simpleName())) {
            throw new SpecException("With shareAdapter, the class " + typesClassName.simpleName()
                    + " holds the types of module " + typesName + ", so its instance cannot be named " + name
                    + ". Give the instance another <name> in its <specs><spec> entry.");
        }
        this.tracesClassName = specClassName.peerClass(JavaNames.toUpperCamel(name) + "Traces");
        String adapterName =
                Objects.requireNonNullElse(settings.adapter(), JavaNames.toUpperCamel(typesName) + "Adapter");
        this.adapter = parseClassName(adapterName, settings.packageName());

        TypeMapper mapper = new TypeMapper(model);
        List<StateField> state = signature.fields();
        mapper.checkComponentCount(
                state.size(),
                "The state",
                model.requireStateMachine().init().term().id());
        List<String> fieldNames = JavaNames.assignMemberNames(
                state.stream()
                        .map(field -> toQualifiedName(field.name(), field.source()))
                        .toList(),
                CHECK_METHODS);
        for (StateField field : state) {
            fields.add(new JavaField(
                    field,
                    fieldNames.get(fields.size()),
                    mapper.mapType(field.type().withDefaults(), field.source().simple(), field.name(), field.site())));
        }
        List<String> methodNames = JavaNames.assignMemberNames(
                signature.methods().stream()
                        .map(method -> toQualifiedName(method.name(), method.source()))
                        .toList(),
                sharedModule == null ? ADAPTER_METHODS : SHARED_ADAPTER_METHODS);
        for (AdapterMethod method : signature.methods()) {
            methods.put(
                    method.name(),
                    new JavaMethod(method, methodNames.get(methods.size()), mapParameters(method, mapper)));
        }
        boolean usesBigIntegers = settings.integers() == JavaSettings.IntegerWidth.AUTO
                ? IntegerWidths.needsBigInteger(model)
                : settings.integers() == JavaSettings.IntegerWidth.BIG;
        this.types = new JavaTypes(typesClassName, mapper.getDeclarations(), usesBigIntegers);
        // The constants come last, so that they do not change the name of a type that an adapter uses.
        this.constants = new ConstantsGenerator(specConstants, mapper, types);
    }

    private static List<JavaParameter> mapParameters(AdapterMethod method, TypeMapper mapper) {
        mapper.checkComponentCount(method.parameters().size(), "The action " + method.name(), method.site());
        List<String> names = JavaNames.assignVariableNames(
                method.parameters().stream().map(AdapterMethod.Parameter::name).toList());
        List<JavaParameter> parameters = new ArrayList<>();
        for (AdapterMethod.Parameter parameter : method.parameters()) {
            String description = "The parameter " + parameter.name() + " of " + method.name();
            String hint = parameter.name().length() < 3 || parameter.name().equals("value")
                    ? method.source().simple() + "_" + parameter.name()
                    : parameter.name();
            parameters.add(new JavaParameter(
                    parameter,
                    names.get(parameters.size()),
                    mapper.mapType(parameter.type().withDefaults(), hint, description, method.site())));
        }
        return parameters;
    }

    private static QualifiedName toQualifiedName(String uniqueName, QualifiedName source) {
        return uniqueName.contains("::")
                ? QualifiedName.of(List.of(), uniqueName)
                : new QualifiedName(source.qualifiers(), uniqueName);
    }

    /** Parses {@code name}, treating its first capitalised segment as the top-level class. */
    static ClassName parseClassName(String name, String defaultPackage) {
        List<String> parts = List.of(name.split("\\.", -1));
        int topLevelIndex = IntStream.range(0, parts.size())
                .filter(i -> Character.isUpperCase(parts.get(i).charAt(0)))
                .findFirst()
                .orElse(parts.size() - 1);
        return ClassName.get(
                topLevelIndex == 0 ? defaultPackage : String.join(".", parts.subList(0, topLevelIndex)),
                parts.get(topLevelIndex),
                parts.subList(topLevelIndex + 1, parts.size()).toArray(String[]::new));
    }

    ClassName getAdapterClassName() {
        return adapter;
    }

    /** Returns the user's top-level class that the tests reference: that of the base class, or else of the adapter. */
    public String getRequiredClassName() {
        return Objects.requireNonNullElse(baseClass, adapter)
                .topLevelClassName()
                .canonicalName();
    }

    public JavaSource generateSpecClass() {
        return new SpecClassGenerator(this).generateSource();
    }

    /** Generates the class that the instances of a module share; empty unless {@code shareAdapter} applies. */
    public Optional<JavaSource> generateSharedClass() {
        return Optional.ofNullable(sharedModule).map(new SpecClassGenerator(this)::generateSharedSource);
    }

    public boolean usesBigIntegers() {
        return types.usesBigIntegers();
    }

    /** Generates the fuzz test and the concurrent test, if they are on, by the ids of their results. */
    public Map<String, JavaSource> generateGenerativeTests() {
        return new GenerativeTestGenerator(this).generateSources();
    }

    /** Generates {@code <Name>Traces}; empty if a base class is set, since that creates the adapters. */
    public Optional<JavaSource> generateTracesClass() {
        return baseClass == null ? Optional.of(TracesClassGenerator.generateSource(this)) : Optional.empty();
    }

    /** Returns a skeleton generator for each user-written class, keyed by top-level class name. */
    public Map<String, Supplier<JavaSource>> getSkeletonGenerators() {
        AdapterSkeletonGenerator generator = new AdapterSkeletonGenerator(this);
        Map<String, Supplier<JavaSource>> skeletons =
                new LinkedHashMap<>(Map.of(adapter.topLevelClassName().canonicalName(), generator::generateAdapter));
        if (baseClass != null) {
            skeletons.put(getRequiredClassName(), () -> generator.generateBaseClass(baseClass));
        }
        return skeletons;
    }

    /** @throws SpecException if {@code trace} has a value that the generated types cannot represent */
    public JavaSource generateTestClass(String id, Trace trace) {
        for (int i = 0; i < trace.steps().size(); i++) {
            requireDefaultTypesFit(trace.steps().get(i));
            Optional<String> overflow = findOverflow(trace.steps().get(i));
            if (overflow.isPresent()) {
                throw new SpecException(
                        overflow.get() + " at step " + i + " of trace " + id
                                + ", which does not fit a Java long. Set <integers>big</integers> in the spec's <spec> entry to get BigInteger, or bound the value.");
            }
        }
        return new TestClassGenerator(this, id, trace).generateSource();
    }

    /** Unresolved type variables default to unit, so this rejects a value in {@code step} that needs another type. */
    private void requireDefaultTypesFit(Step step) {
        fields.forEach(javaField -> requireDefaultTypeFits(
                step.state().get(javaField.field().name()),
                javaField.field().type(),
                javaField.field().name(),
                javaField.field().site()));
        for (Call call : step.calls()) {
            JavaMethod javaMethod = call.callsMethod() ? methods.get(call.action()) : null;
            if (javaMethod != null) {
                javaMethod
                        .method()
                        .parameters()
                        .forEach(parameter -> requireDefaultTypeFits(
                                call.arguments().get(parameter.name()),
                                parameter.type(),
                                "The parameter " + parameter.name() + " of " + call.action(),
                                javaMethod.method().site()));
            }
        }
    }

    private void requireDefaultTypeFits(@Nullable Value value, Type type, String name, int site) {
        if (value != null
                && type.isOpen()
                && ValueCoercer.tryCoerce(value, type.withDefaults()).isEmpty()) {
            throw new SpecException(
                    model.sourceMap()
                            .formatDiagnostic(
                                    site,
                                    name
                                            + " has a type that the spec leaves open, so it has no Java type. Add a type annotation."));
        }
    }

    /** Truncates {@code trace} before its first non-initial step that overflows the generated integer type. */
    public Trace truncateAtOverflow(Trace trace) {
        int end = 1
                + (int) trace.steps().stream()
                        .skip(1)
                        .takeWhile(step -> findOverflow(step).isEmpty())
                        .count();
        return new Trace(trace.meta(), trace.steps().subList(0, end));
    }

    private Optional<String> findOverflow(Step step) {
        if (types.usesBigIntegers()) {
            return Optional.empty();
        }
        Optional<String> overflow = findOverflow(step.state());
        for (Call call : step.calls()) {
            overflow = overflow.isPresent() ? overflow : findOverflow(call.arguments());
        }
        return overflow;
    }

    private static Optional<String> findOverflow(Map<String, Value> values) {
        for (Map.Entry<String, Value> entry : values.entrySet()) {
            Optional<Value> number = IntegerWidths.findLongOverflow(entry.getValue());
            if (number.isPresent()) {
                return Optional.of(entry.getKey() + " holds " + ValuePrinter.printAbbreviated(number.get()));
            }
        }
        return Optional.empty();
    }

    TypeName getParameterType(JavaParameter parameter) {
        TypeName type = types.toTypeName(parameter.type());
        return parameter.parameter().optional()
                ? ParameterizedTypeName.get(ClassName.get(Optional.class), type.box())
                : type;
    }

    TypeName getReturnType(JavaMethod method) {
        Variable variable = method.method().getReturnedVariable();
        return fields.stream()
                .filter(field -> variable != null && field.field().name().equals(variable.name()))
                .map(field -> types.toTypeName(field.type()))
                .findFirst()
                .orElse(TypeName.VOID);
    }

    MethodSpec.Builder createMethodBuilder(JavaMethod method) {
        MethodSpec.Builder builder = MethodSpec.methodBuilder(method.name())
                .addModifiers(Modifier.PUBLIC)
                .returns(getReturnType(method));
        method.parameters().forEach(parameter -> builder.addParameter(getParameterType(parameter), parameter.name()));
        return builder;
    }

    ClassName getNestedClassName(String simpleName) {
        return typesClassName.nestedClass(simpleName);
    }

    ClassName getConstantsClassName() {
        return getNestedClassName(types.allocateNestedName("Constants"));
    }
}
