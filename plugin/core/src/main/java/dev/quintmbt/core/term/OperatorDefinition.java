package dev.quintmbt.core.term;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters and body of a user-defined operator. Compared by identity. */
public final class OperatorDefinition {
    private final @Nullable Symbol source;
    private final List<Binder> parameters;
    private final Term body;
    private final boolean shared;

    public OperatorDefinition(@Nullable Symbol source, List<Binder> parameters, Term body, boolean shared) {
        this.source = source;
        this.parameters = parameters;
        this.body = body;
        this.shared = shared;
    }

    /** Returns the declaration of this operator; null for a lambda. */
    public @Nullable Symbol getSource() {
        return source;
    }

    /** Excludes operator and action parameters, whose arguments are substituted into the body. */
    public List<Binder> getParameters() {
        return parameters;
    }

    public Term getBody() {
        return body;
    }

    /** Whether all calls use this instance. Otherwise it is specialized for one call and may capture its binders. */
    public boolean isShared() {
        return shared;
    }

    /** Returns an unshared copy with the body {@code replacement}. */
    public OperatorDefinition withBody(Term replacement) {
        return new OperatorDefinition(source, parameters, replacement, false);
    }
}
