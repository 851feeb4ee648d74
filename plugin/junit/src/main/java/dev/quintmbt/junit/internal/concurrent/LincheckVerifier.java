package dev.quintmbt.junit.internal.concurrent;

import java.util.Arrays;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionResult;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.kotlinx.lincheck.util.ExceptionResult;
import org.jetbrains.kotlinx.lincheck.util.LincheckResult;
import org.jetbrains.lincheck.datastructures.verifier.Verifier;

/** Gives Lincheck the verdict on one interleaving. Public, since Lincheck instantiates it. */
public final class LincheckVerifier implements Verifier {
    @SuppressWarnings("unused") // Lincheck requires this signature.
    public LincheckVerifier(Class<?> sequentialSpecification) {}

    @Override
    public boolean verifyResults(ExecutionScenario scenario, ExecutionResult results) {
        for (LincheckResult result : Arrays.asList(
                results.getInitResults().getFirst(), results.getPostResults().getFirst())) {
            // It is an Error of the adapter, or an undecided check.
            if (result instanceof ExceptionResult failed) {
                throw failed.getThrowable() instanceof RuntimeException e
                        ? e
                        : new IllegalStateException(failed.getThrowable());
            }
        }
        return getRun(scenario).verifyInterleaving();
    }

    static LincheckRun<?, ?, ?> getRun(ExecutionScenario scenario) {
        return (LincheckRun<?, ?, ?>)
                scenario.getInitExecution().getFirst().getArguments().getFirst();
    }
}
