package dev.quintmbt.core.action;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects adapter methods and instruments the terms that call them. */
final class MethodRegistry {
    private final Model model;
    private final EffectAnalysis analysis;
    private final InternalChoices internalChoices;
    /** The parameters that the step fills from internal picks, by the site of their definition. */
    private final Map<Integer, Set<String>> internalParameters = new HashMap<>();

    private final Map<Key, MethodBuilder> buildersByKey = new LinkedHashMap<>();
    private boolean frozen;

    /** Includes {@code types}, so that each instantiation of a generic action is a separate method. */
    private record Key(int site, int instance, List<Type> types) {}

    /** An argument term, with the name and type of its adapter parameter. */
    record Input(String name, Type type, Term value) {
        static Input of(Binder binder, int site) {
            return new Input(binder.getName(), binder.getType(), new Term.Local(site, binder));
        }

        static List<Input> of(Term.Call call) {
            return IntStream.range(0, call.arguments().size())
                    .mapToObj(i -> new Input(
                            call.routine().getParameters().get(i).getName(),
                            call.types().get(i),
                            call.arguments().get(i)))
                    .toList();
        }
    }

    MethodRegistry(Model model, EffectAnalysis analysis, InternalChoices internalChoices) {
        this.internalChoices = internalChoices;
        this.model = model;
        this.analysis = analysis;
    }

    /** Returns the registered methods. After this call, no method or parameter can be added. */
    List<MethodBuilder> freezeMethods() {
        frozen = true;
        return List.copyOf(buildersByKey.values());
    }

    /** Marks {@code call} as invoking the method for {@code definition}. Returns null if frozen and none matches. */
    @Nullable
    Term markNamedCall(Symbol definition, List<Input> allInputs, Term.Call call) {
        List<Input> inputs = removeInternalInputs(definition.site(), allInputs);

        QualifiedName name = definition.name();
        List<String> candidateNames = List.of(name.simple(), name.toString(), definition.module() + "::" + name);
        MethodBuilder builder = getOrCreateBuilder(
                definition.site(),
                definition.instance(),
                inputs,
                parameters -> new MethodBuilder(name, candidateNames, definition.doc(), definition.site(), parameters));
        Term body = builder == null
                ? null
                : builder.markNondets(call.routine().getBody(), analysis, internalChoices, frozen);
        return builder == null || body == null ? null : markInvocation(builder, inputs, call.withBody(body));
    }

    /** Registers {@code branch} as a method called {@code name}, and returns the marked branch. */
    Term markAnonymousBranch(String name, List<Input> allInputs, Term branch) {
        List<Input> inputs = removeInternalInputs(branch.id(), allInputs);
        String doc = "The branch `" + Strings.abbreviate(model.sourceMap().getExcerpt(branch.id()), 160) + "`.";
        MethodBuilder builder = requireNonNull(getOrCreateBuilder(
                -buildersByKey.size(),
                -1,
                inputs,
                parameters -> new MethodBuilder(
                        QualifiedName.of(List.of(), name), List.of(name), doc, branch.id(), parameters)));
        return markInvocation(
                builder, inputs, requireNonNull(builder.markNondets(branch, analysis, internalChoices, false)));
    }

    /** A test passes literals where the step passes internal picks, so the names of those parameters are kept. */
    private List<Input> removeInternalInputs(int site, List<Input> inputs) {
        Set<String> names = internalParameters.computeIfAbsent(site, _ -> new HashSet<>());
        inputs.stream()
                .filter(input -> !frozen && internalChoices.dependsOnInternalPick(input.value()))
                .forEach(input -> names.add(input.name()));
        return inputs.stream().filter(input -> !names.contains(input.name())).toList();
    }

    private @Nullable MethodBuilder getOrCreateBuilder(
            int site, int instance, List<Input> inputs, Function<List<Binder>, MethodBuilder> builderFactory) {
        List<Binder> parameters = inputs.stream()
                .map(input -> new Binder(input.name(), input.type()))
                .toList();
        Key key = new Key(
                site,
                instance,
                parameters.stream()
                        .map(parameter -> parameter.getType().toStructuralType())
                        .toList());
        return frozen
                ? buildersByKey.get(key)
                : buildersByKey.computeIfAbsent(key, ignored -> builderFactory.apply(parameters));
    }

    private static Term markInvocation(MethodBuilder builder, List<Input> inputs, Term body) {
        return new Term.Instrumented(
                body.id(),
                new CallMarker.Invoke(builder),
                inputs.stream().map(Input::value).toList(),
                body);
    }
}
