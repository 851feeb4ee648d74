package dev.quintmbt.core.action;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.VariantValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements the setting {@code actionVariable}: each step stores its call in a variable of a sum type. */
final class ActionVariableExtractor extends MethodExtractor {
    private final Variable variable;
    private final List<String> fieldPath;
    private final Map<String, Type> variants;

    ActionVariableExtractor(Model model, String setting) {
        super(model);
        List<String> segments =
                Stream.of(setting.split("\\.", -1)).map(String::strip).toList();
        this.variable = resolveVariable(model, segments.get(0), "The setting actionVariable is " + setting);
        this.fieldPath = segments.subList(1, segments.size());
        Type type = variable.type().resolveAliases();
        for (String field : fieldPath) {
            Map<String, Type> fields =
                    type instanceof Type.Row row && row.kind() == Type.RowKind.RECORD ? row.fields() : Map.of();
            Type fieldType = fields.get(field);
            if (fieldType == null) {
                throw createSettingError(
                        setting,
                        "there is no field " + field + ". " + Strings.formatSuggestion(field, fields.keySet()));
            }
            type = fieldType.resolveAliases();
        }
        if (!(type instanceof Type.Row sum && sum.kind() == Type.RowKind.SUM)) {
            throw createSettingError(setting, "that is not of a sum type, such as `type Request = Open(str) | Close`.");
        }
        this.variants = sum.fields();
    }

    private static SpecException createSettingError(String setting, String reason) {
        return new SpecException("The setting actionVariable is " + setting + ", but " + reason);
    }

    /** Returns a method for each variant that the step constructs. A record payload's fields become parameters. */
    List<AdapterMethod> listMethods() {

        List<AdapterMethod> methods = new ArrayList<>();
        variants.forEach((label, payload) -> {
            if (constructsVariant(model.requireStateMachine().step().term(), label)) {
                methods.add(createMethod(label, payload));
            }
        });
        return methods;
    }

    private boolean constructsVariant(Term term, String label) {
        return isVariant(term, label)
                || (!internalChoices.isInternalAction(term)
                        && (analysis.hasActionEffect(term)
                                ? Terms.getChildren(term).stream().anyMatch(child -> constructsVariant(child, label))
                                : Terms.listSubterms(List.of(term)).stream().anyMatch(part -> isVariant(part, label))));
    }

    static boolean isVariant(Term term, String label) {
        return term instanceof Term.Builtin builtin
                && builtin.operator() == Operator.VARIANT
                && ((Term.Literal) builtin.arguments().get(0)).value().equals(StrValue.of(label));
    }

    AdapterMethod createMethod(String label, Type payload) {
        List<AdapterMethod.Parameter> parameters = new ArrayList<>();
        if (payload.resolveAliases() instanceof Type.Row row && row.kind() == Type.RowKind.RECORD) {
            row.fields().forEach((name, type) -> parameters.add(new AdapterMethod.Parameter(name, type, false)));
            parameters.removeIf(parameter -> model.methodOptions().internal().contains(parameter.name()));
        } else if (!payload.toStructuralType().equals(Type.unit())) {
            parameters.add(new AdapterMethod.Parameter("value", payload, false));
        }
        return new AdapterMethod(
                label, QualifiedName.of(List.of(), label), "", variable.symbol().site(), parameters);
    }

    /** Decodes the call from the action variable in {@code state}. */
    Call readCall(Value[] state) {
        Value value = state[variable.index()];
        for (String field : fieldPath) {
            value = requireNonNull(((RecordValue) value).get(field));
        }
        VariantValue variant = (VariantValue) value;
        Map<String, Value> arguments = new LinkedHashMap<>();
        for (AdapterMethod.Parameter parameter : createMethod(
                        variant.getLabel(), requireNonNull(variants.get(variant.getLabel())))
                .parameters()) {
            arguments.put(
                    parameter.name(),
                    variant.getPayload() instanceof RecordValue record
                            ? requireNonNull(record.get(parameter.name()))
                            : variant.getPayload());
        }
        return new Call(Call.Kind.ACTION, variant.getLabel(), arguments);
    }

    @Override
    Term markStep() {
        return markAssignments(model.requireStateMachine().step().term());
    }

    private Term markAssignments(Term term) {
        if (term instanceof Term.Call call && isInitOrInternal(call)) {
            return markInitOrInternal(call);
        }
        if (term instanceof Term.Assign assign) {
            return markIfActionVariable(assign);
        }
        return analysis.hasActionEffect(term) ? markActionName(Terms.mapChildren(term, this::markAssignments)) : term;
    }

    private Term markIfActionVariable(Term.Assign assign) {
        return assign.variable().equals(variable) && !assign.isIdentity()
                ? addMarker(new CallMarker.ActionVariableAssignment(), assign)
                : assign;
    }

    @Override
    @Nullable
    Term markIfMethod(Term.Call call) {
        return null;
    }

    @Override
    Term markAssignment(Term.Assign assign) {
        return isInStep(assign)
                ? markIfActionVariable(assign)
                : addMarker(new CallMarker.UnmappedAssignment(assign.id()), assign);
    }
}
