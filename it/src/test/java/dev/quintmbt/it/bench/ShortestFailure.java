package dev.quintmbt.it.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestProject;
import dev.quintmbt.quint.link.ModelOptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the minimum failure length by breadth-first search over the product of the correct and faulty service. */
public final class ShortestFailure {
    private static final long MAX_TRANSITIONS = 3_000_000;

    private final SuccessorGenerator generator;
    private final Class<?> adapterClass;
    private final Map<String, Method> methods = new HashMap<>();
    private final Map<Call, Object[]> arguments = new HashMap<>();

    private record PathNode(PathNode parent, Transition transition) {}

    /** @param isMinimal whether the search excluded all shorter failures within {@code MAX_TRANSITIONS} */
    public record Length(int stepCount, boolean isMinimal) {}

    ShortestFailure(Service service, ClassLoader loader) throws ClassNotFoundException {
        Model model =
                Specs.linkModel(service.directory().resolve(service.name() + ".qnt"), ModelOptions.of(service.name()));
        this.generator = new SuccessorGenerator(new TransitionReplayer(model));
        this.adapterClass = loader.loadClass(service.getClassName("Adapter"));
        Stream.of(adapterClass.getMethods())
                .filter(method -> !method.isSynthetic())
                .forEach(method -> methods.put(method.getName(), method));
    }

    Length findShortestLength(Service.Bug bug) throws ReflectiveOperationException {
        PathNode root = new PathNode(null, listTransitions(null).get(0));
        PathNode witness = root;
        for (String call : bug.witness()) {
            witness = new PathNode(
                    witness,
                    listTransitions(witness).stream()
                            .filter(transition ->
                                    transition.calls().get(0).toString().equals(call))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError(bug.name() + ": the spec does not allow " + call)));
        }
        assertThat(getObservableState(replayPath(bug.name(), witness)))
                .as("the witness of " + bug.name())
                .isNotEqualTo(getObservableState(replayPath("", witness)));

        Set<Long> visited = new HashSet<>();
        List<PathNode> frontier = List.of(root);
        long transitionCount = 0;
        for (int depth = 1; depth < bug.witness().size(); depth++) {
            List<PathNode> nextFrontier = new ArrayList<>();
            for (PathNode path : frontier) {
                for (Transition transition : listTransitions(path)) {
                    PathNode extendedPath = new PathNode(path, transition);
                    Object faulty = replayPath(bug.name(), extendedPath);
                    Object correct = replayPath("", extendedPath);
                    if (!getObservableState(faulty).equals(getObservableState(correct))) {
                        return new Length(depth, true);
                    }
                    if (visited.add(Fingerprints.of(faulty + "|" + correct))) {
                        nextFrontier.add(extendedPath);
                    }
                    if (++transitionCount > MAX_TRANSITIONS) {
                        return new Length(bug.witness().size(), false);
                    }
                }
            }
            frontier = nextFrontier;
        }
        return new Length(bug.witness().size(), true);
    }

    private List<Transition> listTransitions(PathNode from) {
        Value[] state = from == null ? null : from.transition().state();
        return generator
                .listSuccessors(state, new DomainSampler(Long.MAX_VALUE - 1), Long.MAX_VALUE, Integer.MAX_VALUE - 1)
                .orElseThrow()
                .stream()
                .map(successor -> generator.labelSuccessor(successor))
                .toList();
    }

    /** Replays {@code path} on a new adapter with {@code bug}. Returns the adapter, or the exception it threw. */
    private Object replayPath(String bug, PathNode path) throws ReflectiveOperationException {
        if (path.parent() == null) {
            return adapterClass.getConstructor(String.class).newInstance(bug);
        }
        Object instance = replayPath(bug, path.parent());
        Call call = path.transition().calls().get(0);
        Method method = methods.get(call.action());
        try {
            if (adapterClass.isInstance(instance) && call.kind() == Call.Kind.ACTION) {
                method.invoke(instance, arguments.computeIfAbsent(call, key -> toJava(call, method)));
            }
            return instance;
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    private Object getObservableState(Object instance) throws ReflectiveOperationException {
        return adapterClass.isInstance(instance) ? methods.get("view").invoke(instance) : instance;
    }

    private static Object[] toJava(Call call, Method method) {
        List<Value> values = List.copyOf(call.arguments().values());
        return IntStream.range(0, values.size())
                .mapToObj(i -> toJava(values.get(i), method.getParameterTypes()[i]))
                .toArray();
    }

    private static Object toJava(Value value, Class<?> type) {
        if (value instanceof VariantValue variant) {
            return Stream.of(type.getEnumConstants())
                    .filter(constant -> constant.toString().equals(variant.getLabel()))
                    .findFirst()
                    .orElseThrow();
        }
        return value instanceof IntValue number
                ? (Object) number.toClampedLong()
                : value instanceof StrValue string ? string.getText() : (Object) BoolValue.isTrue(value);
    }

    /** Checks that each service passes without a bug and each witness triggers its bug. Prints minimum lengths. */
    static void main() throws Exception {
        for (Service service : Stream.concat(Service.loadAll().stream(), Service.loadHeldOut().stream())
                .toList()) {
            TestProject project = service.createProject(Files.createTempDirectory("service"))
                    .putSettings("search", "off", "backend", "jvm", "nTraces", "200", "maxSteps", "40");
            assertThat(project.buildAndReplay()).isEmpty();
            try (URLClassLoader loader = project.createClassLoader()) {
                ShortestFailure search = new ShortestFailure(service, loader);
                for (Service.Bug bug : service.bugs()) {
                    if (bug.name().matches(System.getProperty("bugs", ".*"))) {
                        System.out.println(service.name() + " " + bug.name() + ": witness "
                                + bug.witness().size() + ", shortest " + search.findShortestLength(bug));
                    }
                }
            }
        }
    }
}
