package dev.quintmbt.pipeline.spec;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.action.CallLabeler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.InvariantInference;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.pipeline.codegen.JavaModel;
import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.quint.ir.CanonicalPrinter;
import dev.quintmbt.quint.link.DeclaredCheck;
import dev.quintmbt.quint.link.LinkedSpec;
import dev.quintmbt.quint.link.ModelOptions;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A linked spec with its model and settings.
 *
 * @param file relative to the project
 * @param replayer null if the model has no state machine
 * @param excludedInvariants the reason for excluding each candidate {@code val} from inference, by name
 */
public record SpecContext(
        String name,
        String file,
        LinkedSpec linked,
        Model model,
        @Nullable TransitionReplayer replayer,
        Settings settings,
        Map<String, String> excludedInvariants) {
    public static SpecContext of(String file, LinkedSpec linked, Settings settings) {
        InvariantInference inference = InvariantInference.inferInvariants(linked.model());
        Model model = inference.model();
        return new SpecContext(
                deriveName(linked, settings),
                file,
                linked,
                model,
                model.hasStateMachine() ? new TransitionReplayer(model) : null,
                settings,
                inference.excluded());
    }

    private static String deriveName(LinkedSpec linked, Settings settings) {
        String name = Objects.requireNonNullElse(
                settings.name(), linked.options().main().replace("::", "_"));
        // The name is used as a directory name, and Windows reserves device names.
        return name.matches("(?i)con|prn|aux|nul|(com|lpt)\\d") ? name + "_" : name;
    }

    /** Returns the simple name of the generated class that declares the adapter interface of {@code linked}. */
    public static String deriveAdapterHostName(LinkedSpec linked, Settings settings) {
        return JavaNames.toSpecClassName(findSharedModule(linked, settings)
                .map(Symbol::declaredName)
                .orElseGet(() -> deriveName(linked, settings)));
    }

    private static Optional<Symbol> findSharedModule(LinkedSpec linked, Settings settings) {
        return settings.java().sharesAdapter() ? linked.findInstantiatedModule() : Optional.empty();
    }

    /** Whether the spec has a step action of its own. Without one, only its runs are checked and replayed. */
    public boolean hasStep() {
        return linked.hasStep();
    }

    public SpecContext withOnlyExpectedViolation() {
        Model violationModel = model.withOnlyExpectedViolation();
        return new SpecContext(
                name,
                file,
                linked,
                violationModel,
                new TransitionReplayer(violationModel, getLabeler()),
                settings,
                excludedInvariants);
    }

    public SpecContext withoutReplay() {
        return new SpecContext(name, file, linked, model, replayer, settings.withoutReplay(), excludedInvariants);
    }

    public SpecContext withBackend(Settings.Evaluator backend) {
        return new SpecContext(name, file, linked, model, replayer, settings.withBackend(backend), excludedInvariants);
    }

    /** @throws dev.quintmbt.core.SpecException if a type in the adapter signature has no Java representation */
    public JavaModel createJavaModel() {
        Optional<Symbol> sharedModule = findSharedModule(linked, settings);
        return new JavaModel(
                name,
                file,
                model,
                getSignature(),
                linked.linkConstants(sharedModule.orElse(model.mainModule())),
                sharedModule.orElse(null),
                hasStep() ? settings.java() : settings.java().withoutFuzzing());
    }

    public CallLabeler getLabeler() {
        return getReplayer().getLabeler();
    }

    public TransitionReplayer getReplayer() {
        return requireNonNull(replayer);
    }

    public ModelOptions getModelOptions() {
        return linked.options();
    }

    public SourcePrinter createPrinter() {
        return new CanonicalPrinter(linked.program());
    }

    /** Whether the setting {@code ignore} names {@code symbol} or its module. */
    public boolean isIgnored(Symbol symbol) {
        return !Collections.disjoint(
                getModelOptions().ignore(), DeclaredCheck.listNames(symbol.module(), symbol.declaredName()));
    }

    public AdapterSignature getSignature() {
        return getLabeler().getSignature();
    }
}
