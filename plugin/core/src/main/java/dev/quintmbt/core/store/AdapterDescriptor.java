package dev.quintmbt.core.store;

import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.CallLabeler;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a test must know of a spec's adapter without loading its model.
 *
 * @param parameters the parameter names of each method
 * @param results the variable whose value a method returns, for each method that is not void
 * @param hasInternalChoices whether the code chooses among the outcomes of a call
 * @param refusals whether the adapter is given calls that the spec forbids
 */
public record AdapterDescriptor(
        Map<String, List<String>> parameters,
        Map<String, String> results,
        boolean hasInternalChoices,
        boolean usesBigIntegers,
        boolean refusals) {

    public static AdapterDescriptor of(CallLabeler labeler, boolean usesBigIntegers, boolean refusals) {
        Map<String, List<String>> parameters = new TreeMap<>();
        Map<String, String> results = new TreeMap<>();
        for (AdapterMethod method : labeler.getSignature().methods()) {
            parameters.put(
                    method.name(),
                    method.parameters().stream()
                            .map(AdapterMethod.Parameter::name)
                            .toList());
            Optional.ofNullable(method.getReturnedVariable())
                    .ifPresent(variable -> results.put(method.name(), variable.name()));
        }
        return new AdapterDescriptor(parameters, results, labeler.hasInternalChoices(), usesBigIntegers, refusals);
    }
}
