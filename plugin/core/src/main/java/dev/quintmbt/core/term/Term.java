package dev.quintmbt.core.term;

import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.Value;
import java.util.List;

/** A linked expression. Its id is that of the source expression, so several terms may have one id. */
public sealed interface Term {

    int id();

    record Literal(int id, Value value) implements Term {}

    record Local(int id, Binder binder) implements Term {}

    record Read(int id, Variable variable) implements Term {}

    record Assign(int id, Variable variable, Term value) implements Term {
        /** Whether this assignment is {@code x' = x}. */
        public boolean isIdentity() {
            return value instanceof Read read && read.variable().equals(variable);
        }
    }

    /** An argument that is an operator is always a {@link Lambda}. */
    record Builtin(int id, Operator operator, List<Term> arguments) implements Term {}

    /** Only ever an argument of a builtin. */
    record Lambda(int id, List<Binder> parameters, Term body) implements Term {}

    /** @param types the operator's parameter types at this call site */
    record Call(int id, OperatorDefinition routine, List<Term> arguments, List<Type> types) implements Term {
        public Call withBody(Term body) {
            return new Call(id, routine.withBody(body), arguments, types);
        }
    }

    /** {@code value} is evaluated lazily, on its first use in {@code body}. */
    record Let(int id, Binder binder, Term value, Term body) implements Term {}

    record Nondet(int id, Binder binder, Term set, Term body) implements Term {}

    record If(int id, Term condition, Term then, Term otherwise) implements Term {}

    record Match(int id, Term subject, List<Case> cases) implements Term {}

    /** The label "_" matches every variant. */
    record Case(String label, Binder payload, Term body) {}

    record All(int id, List<Term> conjuncts) implements Term {}

    record Any(int id, List<Term> branches) implements Term {}

    /** Raises an error with {@code message} when evaluated. */
    record Failure(int id, String message) implements Term {}

    /** Appends {@code tag} and {@code values} to the evaluation log, then evaluates {@code body}. */
    record Instrumented(int id, Object tag, List<Term> values, Term body) implements Term {}
}
