package dev.quintmbt.pipeline.oracle;

import dev.quintmbt.pipeline.oracle.ModuleGenerator.Composition;
import dev.quintmbt.pipeline.oracle.ModuleGenerator.Definition;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;

/** Generates machines of a given size and verdict by rejection sampling, using the reference search only. */
final class MachineGenerator {
    private static final List<Profile> PROFILES = List.of(
            new Profile(Composition.SINGLE, 1, 7, 3, 15),
            new Profile(Composition.SINGLE, 2, 5, 10, 100),
            new Profile(Composition.SINGLE, 3, 4, 20, 200),
            new Profile(Composition.SINGLE, 4, 3, 20, 200),
            new Profile(Composition.SINGLE, 4, 6, 100, 600),
            new Profile(Composition.SINGLE, 4, 61, 1000, 4000),
            new Profile(Composition.SYNCHRONOUS, 1, 6, 5, 100),
            new Profile(Composition.SYNCHRONOUS, 2, 4, 20, 300),
            new Profile(Composition.ALTERNATING, 1, 5, 10, 200),
            new Profile(Composition.ALTERNATING, 2, 4, 50, 500));

    /** Each profile has one machine whose invariant holds and one that violates it. */
    static final int MACHINE_COUNT = 2 * PROFILES.size();

    private static final int MAX_TRANSITIONS = 30_000;
    private static final int MAX_MODULE_ATTEMPTS = 10_000;
    private static final int MAX_INVARIANT_ATTEMPTS = 60;

    private final ExpressionGenerator expressions;
    private final ModuleGenerator modules;

    private record Profile(Composition composition, int variableCount, int modulus, int minStates, int maxStates) {}

    MachineGenerator(long seed) {
        Random random = new Random(seed);
        this.expressions = new ExpressionGenerator(random);
        this.modules = new ModuleGenerator(random, expressions);
    }

    /** @param index less than {@link #MACHINE_COUNT}; determines the profile and the verdict */
    Machine generateMachine(int index) {
        String name = "machine" + index;
        Profile profile = PROFILES.get(index / 2);
        for (int attempt = 0; attempt < MAX_MODULE_ATTEMPTS; attempt++) {
            Definition module =
                    modules.generateModule(name, profile.composition(), profile.variableCount(), profile.modulus());
            Optional<Machine> machine = ReferenceGraph.search(
                            module.init(), module.step(), profile.maxStates(), MAX_TRANSITIONS)
                    .filter(graph -> graph.depths().size() >= profile.minStates())
                    .flatMap(graph -> addInvariant(name, module, graph, index % 2 == 0));
            if (machine.isPresent()) {
                return machine.get();
            }
        }
        throw new IllegalStateException(
                "No module for index=%d matches %s after %d attempts".formatted(index, profile, MAX_MODULE_ATTEMPTS));
    }

    /** Of the violated candidates it selects the deepest, since most are false in an initial state. */
    private Optional<Machine> addInvariant(String name, Definition module, ReferenceGraph graph, boolean mustHold) {
        Optional<Machine> deepest = Optional.empty();
        int maxDepth = -1;
        for (int attempt = 0; attempt < MAX_INVARIANT_ATTEMPTS; attempt++) {
            Expression invariant = expressions.generateCondition(module.scope(), 2, Construct.BOOLEAN_ANY_IN_INVARIANT);
            Set<Construct> executed = EnumSet.copyOf(graph.executed());
            OptionalInt depth = graph.findViolationDepth(invariant, executed);
            String text = module.formatModule(name, "  val " + Machine.INVARIANT_NAME + " = " + invariant + "\n");
            Machine machine = new Machine(name, text, invariant, graph, depth, executed);
            if (mustHold && depth.isEmpty()) {
                return Optional.of(machine);
            }
            if (!mustHold && depth.orElse(-1) > maxDepth) {
                maxDepth = depth.getAsInt();
                deepest = Optional.of(machine);
            }
        }
        return deepest;
    }
}
