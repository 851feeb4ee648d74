package dev.quintmbt.quint.link;

import dev.quintmbt.quint.ir.Declaration.Definition;
import dev.quintmbt.quint.ir.Declaration.Qualifier;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.link.Scope.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds invariant candidates: boolean {@code val}s that no action, property or other {@code val} references. */
final class InvariantCandidates {
    private static final Set<Qualifier> ROOT_QUALIFIERS =
            EnumSet.of(Qualifier.ACTION, Qualifier.VAL, Qualifier.INVARIANT, Qualifier.OBSERVATION, Qualifier.TEMPORAL);

    private final Map<Integer, Definition> definitions = new HashMap<>();
    private final Set<Integer> usedIds = new HashSet<>();

    private InvariantCandidates() {}

    /** Returns the candidates in all scopes reachable from {@code main}, in source order within each. */
    static List<Member> find(Program program, Scope main) {
        InvariantCandidates uses = new InvariantCandidates();
        List<Member> members = new ArrayList<>();
        for (Scope scope : main.getReachableScopes()) {
            scope.getModule().listDeclarations(Definition.class).stream()
                    .sorted(Comparator.comparingInt(Definition::id))
                    .filter(definition -> !DeclaredCheck.isTest(program, definition))
                    .forEach(definition -> {
                        uses.definitions.put(definition.id(), definition);
                        if (definition.qualifier() == Qualifier.VAL && DeclaredCheck.isCondition(program, definition)) {
                            members.add(new Member(definition, scope));
                        }
                    });
        }
        uses.definitions.values().stream()
                .filter(definition -> ROOT_QUALIFIERS.contains(definition.qualifier()))
                .forEach(definition -> uses.collectUses(definition.body()));
        members.removeIf(member -> uses.usedIds.contains(member.declaration().id()));
        return members;
    }

    private void collectUses(Expr expr) {
        switch (expr) {
            case Expr.Literal _ -> {}
            case Expr.Name name -> {
                Definition target = definitions.get(name.target());
                if (target != null && usedIds.add(target.id())) {
                    collectUses(target.body());
                }
            }
            case Expr.Apply apply -> {
                collectUses(apply.operator());
                apply.arguments().forEach(this::collectUses);
            }
            case Expr.Lambda lambda -> collectUses(lambda.body());
            case Expr.Let let -> {
                collectUses(let.definition().body());
                collectUses(let.body());
            }
        }
    }
}
