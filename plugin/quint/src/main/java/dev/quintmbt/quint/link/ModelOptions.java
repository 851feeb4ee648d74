package dev.quintmbt.quint.link;

import dev.quintmbt.core.model.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Selects the definitions of a program that form a model. Names are resolved in the main module.
 *
 * @param init null for {@code init} if there is one; likewise step
 * @param invariants in addition to the declared ones; likewise observations and tests
 * @param ignore the modules and definitions that are not checked
 * @param methods how the adapter's methods are chosen
 * @param views values of the spec that are compared like variables
 * @param expectViolation an invariant or temporal property that must not hold
 * @param temporal the temporal properties to check; empty for the default ones
 * @param onlyChecks if not empty, the model exists only to evaluate these checks, which no configured spec covers
 */
public record ModelOptions(
        String main,
        @Nullable String init,
        @Nullable String step,
        List<String> invariants,
        List<String> observations,
        List<String> tests,
        List<String> ignore,
        Model.MethodOptions methods,
        List<String> views,
        @Nullable String expectViolation,
        List<String> temporal,
        List<DeclaredCheck> onlyChecks) {
    public static ModelOptions of(String main) {
        return of(main, null, null, List.of());
    }

    public static ModelOptions of(String main, @Nullable String init, @Nullable String step, List<String> invariants) {
        return new ModelOptions(
                main,
                init,
                step,
                invariants,
                List.of(),
                List.of(),
                List.of(),
                Model.MethodOptions.DEFAULT,
                List.of(),
                null,
                List.of(),
                List.of());
    }

    public ModelOptions withMain(String module) {
        return new ModelOptions(
                module,
                init,
                step,
                invariants,
                observations,
                tests,
                ignore,
                methods,
                views,
                expectViolation,
                temporal,
                onlyChecks);
    }

    /** Selects only {@code checks} in {@code module}. {@code init} and {@code step} apply if the module has them. */
    public ModelOptions forChecks(String module, List<DeclaredCheck> checks) {
        return new ModelOptions(
                module,
                init,
                step,
                List.of(),
                List.of(),
                List.of(),
                ignore,
                Model.MethodOptions.DEFAULT,
                List.of(),
                null,
                List.of(),
                checks);
    }

    public boolean supplementsOtherSpecs() {
        return !onlyChecks.isEmpty();
    }
}
