package dev.quintmbt.core.action;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.type.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The methods that an adapter implements and the state fields that it can compare.
 *
 * @param methods in order of first occurrence in the step action
 * @param fields the variables that {@code init} assigns, followed by the views
 */
public record AdapterSignature(List<AdapterMethod> methods, List<StateField> fields) {
    static AdapterSignature of(Model model, List<AdapterMethod> methods) {
        List<StateField> fields = new ArrayList<>();
        model.getStateVariables()
                .forEach(variable -> fields.add(toField(variable.name(), variable.symbol(), variable.type())));
        Iterator<Type> viewTypes = model.requireStateMachine().viewTypes().iterator();
        model.requireStateMachine()
                .views()
                .forEach(view -> fields.add(
                        toField(view.name(), MethodExtractor.getSource((Term.Call) view.term()), viewTypes.next())));
        return new AdapterSignature(methods, List.copyOf(fields));
    }

    public Optional<AdapterMethod> findMethod(String name) {
        return methods.stream().filter(method -> method.name().equals(name)).findFirst();
    }

    private static StateField toField(String name, Symbol symbol, Type type) {
        return new StateField(name, symbol.name(), symbol.doc(), symbol.site(), type);
    }
}
