package dev.quintmbt.pipeline.check;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Seeds;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Formats the Quint CLI commands that reproduce a result. Seeds of the JVM backend are not reproducible there. */
final class QuintCommands {
    private QuintCommands() {}

    static Optional<String> formatTestCommand(SpecContext spec, Model.NamedTerm test, long seed) {
        return formatCommand(
                spec,
                "test",
                seed,
                List.of("--match=^" + QualifiedName.of(List.of(), test.name()).simple() + "$"));
    }

    static Optional<String> formatRunCommand(SpecContext spec, long seed) {
        Model.TransitionSystem machine = spec.model().requireStateMachine();
        List<String> options = new ArrayList<>();
        if (!machine.init().name().equals("init") || !machine.step().name().equals("step")) {
            options.addAll(List.of(
                    "--init=" + machine.init().name(),
                    "--step=" + machine.step().name()));
        }
        String invariants = machine.invariants().stream()
                .filter(Model.NamedTerm::visible)
                .map(Model.NamedTerm::name)
                .collect(joining(" and "));
        if (!spec.settings().selection().invariants().isEmpty() || invariants.contains("::")) {
            options.add("--invariant=" + invariants);
        }
        options.add("--max-steps=" + spec.settings().maxSteps());
        return formatCommand(spec, "run", seed, options);
    }

    private static Optional<String> formatCommand(
            SpecContext spec, String subcommand, long seed, List<String> options) {
        if (spec.settings().backend() != Settings.Evaluator.TYPESCRIPT) {
            return Optional.empty();
        }
        List<String> arguments = new ArrayList<>(List.of(
                "quint",
                subcommand,
                spec.file().startsWith("-") ? "./" + spec.file() : spec.file(),
                "--main=" + spec.getModelOptions().main()));
        arguments.addAll(options);
        arguments.addAll(List.of("--max-samples=1", "--seed=" + Seeds.toHex(seed), "--backend=typescript"));
        return Optional.of(arguments.stream().map(Shell::quote).collect(joining(" ")));
    }
}
