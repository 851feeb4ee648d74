package dev.quintmbt.core.conformance;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.action.StateField;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.LogEntry;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValuePrinter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Type-checks the steps of a stored trace against a model and converts them to {@link TransitionPattern}s. */
public final class StepTypeChecker {
    private static final String ACTION_TAKEN = "mbt::actionTaken";
    private static final String NONDET_PICKS = "mbt::nondetPicks";

    private final AdapterSignature signature;
    private final Map<String, StateField> fields = new LinkedHashMap<>();
    private final List<Binder> nondetBinders = new ArrayList<>();

    public StepTypeChecker(Model model, AdapterSignature signature) {

        this.signature = signature;
        signature.fields().forEach(field -> fields.put(field.name(), field));
        model.listNondets().forEach(nondet -> nondetBinders.add(nondet.binder()));
    }

    /** Matches {@code step} by its calls. Its state is only a hint, and implies its results, so unknown or ill-typed fields are dropped. */
    public TransitionPattern createCallPattern(Step step) {
        Map<String, Value> state = new TreeMap<>();
        step.state()
                .forEach((name, value) -> Optional.ofNullable(fields.get(name))
                        .flatMap(field -> ValueCoercer.tryCoerce(value, field.type()))
                        .ifPresent(coerced -> state.put(name, coerced)));
        return new TransitionPattern(
                step.calls().stream()
                        .map(call -> coerceCall(call.withResult(null), true))
                        .toList(),
                coerceChoices(step.choices()),
                state);
    }

    /** Matches {@code step} by its state, for traces from other tools, which have no calls. */
    public TransitionPattern createStatePattern(Step step) {
        List<Step.Choice> choiceHints = new ArrayList<>();
        if (step.state().get(NONDET_PICKS) instanceof RecordValue nondetRecord) {
            for (String name : nondetRecord.getNames()) {
                if (nondetRecord.get(name) instanceof RecordValue option
                        && option.get("value") != null
                        && StrValue.of("Some").equals(option.get("tag"))) {
                    choiceHints.add(new Step.Choice(name, requireNonNull(option.get("value"))));
                }
            }
        }
        Map<String, Value> state = new TreeMap<>(step.state());
        state.keySet().removeAll(Set.of(ACTION_TAKEN, NONDET_PICKS));
        // Apalache adds variables of its own to the counterexamples of temporal properties.
        state.keySet().removeIf(name -> name.startsWith("__") && !fields.containsKey(name));
        return new TransitionPattern(null, coerceChoices(choiceHints), coerceState(state));
    }

    /** Returns the action name that Quint's {@code --mbt} stored in {@code step}, or an empty string. */
    static String getActionTaken(Step step) {
        return step.state().get(ACTION_TAKEN) instanceof StrValue name ? name.getText() : "";
    }

    /** @throws SpecException if {@code values} has an unknown name or a value of the wrong type */
    public Map<String, Value> coerceState(Map<String, Value> values) {
        Map<String, Value> state = new TreeMap<>();
        values.forEach((name, value) -> {
            StateField field = resolveField(name);
            state.put(field.name(), coerceValue(value, field.type(), name));
        });
        return state;
    }

    /** Falls back to the simple name, because other tools qualify variables differently. */
    private StateField resolveField(String name) {
        StateField exact = fields.get(name);
        if (exact != null) {
            return exact;
        }
        QualifiedName externalName = QualifiedName.of(List.of(), name);
        return fields.values().stream()
                .filter(field -> field.source().simple().equals(externalName.simple()))
                .max(Comparator.comparingLong(field -> field.source().qualifiers().stream()
                        .filter(externalName.qualifiers()::contains)
                        .count()))
                .orElseThrow(() -> new SpecException(
                        "the spec has no variable " + name + ". " + Strings.formatSuggestion(name, fields.keySet())));
    }

    /**
     * @param allowsRename whether a single unknown argument name is taken as a renamed parameter, as in stored traces
     * @throws SpecException if the action, an argument name or an argument type of {@code call} does not match the spec
     */
    public Call coerceCall(Call call, boolean allowsRename) {
        if (!call.callsMethod()) {
            return call;
        }
        AdapterMethod method = signature
                .findMethod(call.action())
                .orElseThrow(() -> new SpecException("the spec has no action " + call.action() + ". "
                        + Strings.formatSuggestion(
                                call.action(),
                                signature.methods().stream()
                                        .map(AdapterMethod::name)
                                        .toList())));
        Map<String, AdapterMethod.Parameter> parameters = new LinkedHashMap<>();
        method.parameters().forEach(parameter -> parameters.put(parameter.name(), parameter));
        // A rename is unambiguous only if exactly one parameter has no argument.
        List<String> missingNames = parameters.keySet().stream()
                .filter(name -> !call.arguments().containsKey(name))
                .toList();
        boolean renamed = missingNames.size() == 1 && call.arguments().size() == parameters.size() && allowsRename;
        Map<String, Value> arguments = new LinkedHashMap<>();
        call.arguments().forEach((name, value) -> {
            AdapterMethod.Parameter parameter =
                    parameters.get(renamed && !parameters.containsKey(name) ? missingNames.get(0) : name);
            if (parameter == null) {
                throw new SpecException(call.action() + " has no parameter " + name + ". "
                        + Strings.formatSuggestion(name, parameters.keySet()));
            }
            arguments.put(
                    parameter.name(),
                    coerceValue(value, parameter.type(), "the argument " + name + " of " + call.action()));
        });
        return new Call(call.kind(), call.action(), arguments, coerceResult(method, call.result()));
    }

    /**
     * Returns null if {@code value} is, or the action of {@code method} assigns no result.
     *
     * @throws SpecException if {@code value} is not of the result's type
     */
    public @Nullable Value coerceResult(AdapterMethod method, @Nullable Value value) {
        AdapterMethod.Result result = method.result();
        return value == null || result == null
                ? null
                : coerceValue(value, result.variable().type(), "the result of " + method.name());
    }

    private List<Step.Choice> coerceChoices(List<Step.Choice> storedChoices) {
        return storedChoices.stream()
                .flatMap(choice -> nondetBinders.stream()
                        .filter(binder -> binder.getName().equals(choice.name()))
                        .flatMap(binder -> ValueCoercer.tryCoerce(choice.value(), binder.getType()).stream())
                        .limit(1)
                        .map(value -> new Step.Choice(choice.name(), value)))
                .toList();
    }

    private static Value coerceValue(Value value, Type type, String description) {
        return ValueCoercer.tryCoerce(value, type)
                .orElseThrow(() -> new SpecException(description + " is " + ValuePrinter.printAbbreviated(value)
                        + ", which is not of its type in the spec."));
    }

    /**
     * Detects a top-level field of {@code entry} that belongs in {@code args}, {@code state} or {@code action}.
     *
     * @return advice on where to move it; empty if {@code name} and {@code value} match nothing in the spec
     */
    public Optional<String> explainMisplacedField(LogEntry entry, String name, Value value) {
        List<AdapterMethod.Parameter> missingParameters =
                Optional.ofNullable(entry.action()).flatMap(signature::findMethod).stream()
                        .flatMap(method -> method.parameters().stream())
                        .filter(parameter -> !entry.arguments().containsKey(parameter.name()))
                        .toList();
        Map<String, Value> values = new LinkedHashMap<>(Map.of(name, value));
        if (value instanceof RecordValue record) {
            Stream.of(record.getNames())
                    .forEach(fieldName -> values.putIfAbsent(fieldName, requireNonNull(record.get(fieldName))));
        }
        for (Map.Entry<String, Value> candidate : values.entrySet()) {
            StateField field = entry.state().containsKey(candidate.getKey()) ? null : fields.get(candidate.getKey());
            if (missingParameters.stream()
                    .anyMatch(parameter -> parameter.name().equals(candidate.getKey())
                            && isCoercible(candidate.getValue(), parameter.type()))) {
                return Optional.of(
                        candidate.getKey() + " is a parameter of " + entry.action() + ". Put it in \"args\"");
            } else if (field != null && isCoercible(candidate.getValue(), field.type())) {
                return Optional.of(candidate.getKey() + " is a variable of the spec. Put it in \"state\"");
            }
        }
        if (!missingParameters.isEmpty() && name.matches("(?i)arguments?|param(eter)?s?|inputs?")) {
            return Optional.of("the arguments of " + entry.action() + " belong in \"args\", by name");
        }
        return entry.action() == null
                        && value instanceof StrValue action
                        && signature.findMethod(action.getText()).isPresent()
                ? Optional.of(action.getText() + " is an action of the spec. Put it in \"action\"")
                : Optional.empty();
    }

    private static boolean isCoercible(Value value, Type type) {
        return ValueCoercer.tryCoerce(value, type).isPresent();
    }
}
