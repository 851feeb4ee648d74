package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.junit.SpecAdapter;
import org.jspecify.annotations.Nullable;

/**
 * The class whose methods Lincheck calls, instantiated for each interleaving. Public for its generated code.
 *
 * <p>Every adapter method is called from here, because Lincheck replaces identity hash codes in the code that it
 * controls. A hash table that was filled there cannot be read elsewhere.
 */
public final class LincheckTarget<A extends SpecAdapter<S, C>, S, C> {
    /** Bound while Lincheck runs, to objects of the classes that it must instrument. */
    static final ScopedValue<Object[]> INSTRUMENTATION_ROOTS = ScopedValue.newInstance();

    /** Lincheck instruments what a new instance refers to, and does not follow reflective calls. */
    @SuppressWarnings("unused")
    private final Object[] instrumentationRoots = INSTRUMENTATION_ROOTS.get();

    /** Storing the adapter here also tells Lincheck that threads share it. Null if its creation failed. */
    private @Nullable A adapter;

    public void init(LincheckRun<A, S, C> run) {
        run.resetState();
        try {
            if (run.hasEnumKeys()) {
                run.getRunner().decodeInputs();
            }
            adapter = run.getRunner().openAdapter();
        } catch (Exception | AssertionError e) {
            run.recordException("init", e);
        }
    }

    public void call(LincheckCall<A, S, C> step) {
        A target = adapter;
        if (target != null) {
            LincheckRun<A, S, C> run = step.run();
            long start = run.advanceClock();
            try {
                run.recordOutcome(step.call(), start, step.call().invoke(target), null);
            } catch (Throwable e) {
                run.recordOutcome(step.call(), start, null, e);
                // Lincheck aborts an interleaving with an error.
                if (e instanceof Error error && !(e instanceof AssertionError)) {
                    throw error;
                }
            }
        }
    }

    public void observe(LincheckRun<A, S, C> run) {
        A target = adapter;
        if (target == null) {
            return;
        }
        C check = run.prepareCheck(target);
        try {
            if (check != null) {
                target.observe(check);
            }
        } catch (Exception | AssertionError e) {
            run.recordException("observe", e);
        }
        try {
            target.close();
        } catch (Exception | AssertionError e) {
            run.recordException("close", e);
        }
    }
}
