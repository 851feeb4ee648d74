package dev.quintmbt.core.action;

import dev.quintmbt.core.term.Variable;

/** The tag of a {@link dev.quintmbt.core.term.Term.Instrumented} term in an action. */
sealed interface CallMarker {
    /** The spec's {@code init} runs. */
    record Init() implements CallMarker {}

    /** A method is called. The marker's values are its leading arguments. */
    record Invoke(MethodBuilder method) implements CallMarker {}

    /** A nondeterministic choice that supplies an argument of the most recently invoked method. */
    record Argument(int parameterIndex) implements CallMarker {}

    /** An action that is not a method is evaluated. Its name labels the step if no method is called. */
    record Stutter(String action) implements CallMarker {}

    /** An action of the setting {@code internal} is evaluated. */
    record Internal(String action) implements CallMarker {}

    /** A variable of the setting {@code returns} is assigned, other than by {@code x' = x}. */
    record ResultAssignment(Variable variable) implements CallMarker {}

    /** The action variable is assigned. */
    record ActionVariableAssignment() implements CallMarker {}

    /** A test assigns a variable outside any method. */
    record UnmappedAssignment(int site) implements CallMarker {}
}
