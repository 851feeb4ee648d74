package dev.quintmbt.core.action;

import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method of the adapter.
 *
 * @param name the unique name that traces use
 * @param site the id of its source term in the spec
 * @param result null if its action assigns no variable of the setting {@code returns}
 * @param readOnly whether its action changes nothing but a result that the step never reads
 */
public record AdapterMethod(
        String name,
        QualifiedName source,
        String doc,
        int site,
        List<Parameter> parameters,
        @Nullable Result result,
        boolean readOnly) {
    /** @param constant the value that the action always assigns, which makes the method void; null if it varies */
    public record Result(Variable variable, @Nullable Value constant) {}

    AdapterMethod(String name, QualifiedName source, String doc, int site, List<Parameter> parameters) {
        this(name, source, doc, site, parameters, null, false);
    }

    /** Returns the variable whose value the method returns; null if it is void. */
    public @Nullable Variable getReturnedVariable() {
        return result == null || result.constant() != null ? null : result.variable();
    }

    /** @param optional whether it is a nondet binding that some path through the action skips */
    public record Parameter(String name, Type type, boolean optional) {}
}
