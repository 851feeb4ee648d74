package dev.quintmbt.core.testgen;

import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import java.util.List;

/** Aborts directed trace generation when the spec violates a property or fails to evaluate. */
final class CheckFailureException extends RuntimeException {
    final transient CheckFailure failure;
    final transient List<Transition> path;

    CheckFailureException(CheckFailure failure, List<Transition> path) {
        super(null, null, false, false);
        this.failure = failure;
        this.path = path;
    }
}
