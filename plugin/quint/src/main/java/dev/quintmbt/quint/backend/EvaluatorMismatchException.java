package dev.quintmbt.quint.backend;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;

/** Thrown if Quint's evaluator and the engine return different results for the same choices. */
final class EvaluatorMismatchException extends SpecException {
    EvaluatorMismatchException(String location, String detail) {
        super("Quint's evaluator and this plugin's engine disagree " + location + ":\n" + Strings.indent(detail)
                + "\nOne of them is wrong, so no test is generated. Quint 0.35.1 is known to be wrong about an operator"
                + " that is re-entered through its own argument, instances inside instances, and a range inside a variant."
                + " If the engine's answer is the one you expect, set backend to jvm. If not, please report it.");
    }
}
