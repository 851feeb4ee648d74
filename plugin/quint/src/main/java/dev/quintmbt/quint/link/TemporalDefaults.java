package dev.quintmbt.quint.link;

import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Declaration.Definition;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the temporal definitions that are checked by default: those that are boolean, have no parameters, are used by
 * no other temporal definition, and do not consist only of fairness conditions.
 */
final class TemporalDefaults {
    private final Map<Integer, Definition> definitions = new HashMap<>();
    private final Set<Integer> usedIds = new HashSet<>();

    private TemporalDefaults() {}

    /** Returns the ids of those definitions in {@code modules}. Uses in other modules do not count. */
    static Set<Integer> findIds(Program program, Collection<QuintModule> modules) {
        TemporalDefaults defaults = new TemporalDefaults();
        for (QuintModule module : modules) {
            for (Definition definition : module.listDeclarations(Definition.class)) {
                if (definition.qualifier() == Declaration.Qualifier.TEMPORAL) {
                    defaults.definitions.put(definition.id(), definition);
                }
            }
        }
        List<Definition> candidates = List.copyOf(defaults.definitions.values());
        candidates.forEach(definition -> defaults.collectUses(definition.body()));
        return candidates.stream()
                .filter(definition -> DeclaredCheck.isTemporalProperty(program, definition)
                        && !defaults.usedIds.contains(definition.id())
                        && !defaults.isFairness(definition.body()))
                .map(Definition::id)
                .collect(Collectors.toSet());
    }

    private void collectUses(Expr expr) {
        switch (expr) {
            case Expr.Literal _ -> {}
            case Expr.Name name -> usedIds.add(name.target());
            case Expr.Apply apply -> {
                collectUses(apply.operator());
                apply.arguments().forEach(this::collectUses);
            }
            case Expr.Lambda lambda -> collectUses(lambda.body());
            case Expr.Let let -> {
                definitions.put(let.definition().id(), let.definition());
                collectUses(let.definition().body());
                collectUses(let.body());
            }
        }
    }

    private boolean isFairness(Expr expr) {
        return switch (expr) {
            case Expr.Literal _ -> false;
            case Expr.Name name -> {
                Definition target = definitions.get(name.target());
                yield target != null && isFairness(target.body());
            }
            case Expr.Apply apply when apply.operator().target() != Expr.BUILT_IN -> isFairness(apply.operator());
            case Expr.Apply apply ->
                switch (apply.operator().name()) {
                    case "weakFair", "strongFair" -> true;
                    case "and", "or", "actionAll", "actionAny" ->
                        apply.arguments().stream().allMatch(this::isFairness);
                    case "forall", "exists", "always" ->
                        isFairness(apply.arguments().getLast());
                    default -> false;
                };
            case Expr.Lambda lambda -> isFairness(lambda.body());
            case Expr.Let let -> isFairness(let.body());
        };
    }
}
