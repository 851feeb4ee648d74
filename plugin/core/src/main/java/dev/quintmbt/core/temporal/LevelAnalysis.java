package dev.quintmbt.core.temporal;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.util.IdentityHashMap;
import java.util.Map;

/** Finds out how many states a term refers to: its level, in the terms of TLA+. Memoizes; not thread-safe. */
final class LevelAnalysis {
    private final EffectAnalysis effects = new EffectAnalysis();
    private final IdentityHashMap<Term, Level> levels = new IdentityHashMap<>();

    /** Each level includes the preceding ones. */
    enum Level {
        STATE,
        /** Assigns variables. */
        ASSIGNMENT,
        /** Has {@code next}, {@code orKeep}, {@code mustChange} or {@code enabled}. */
        STEP,
        BEHAVIOUR
    }

    EffectAnalysis getEffects() {
        return effects;
    }

    /** Whether {@code closure}, or a term that it refers to by name, has at least the level {@code minimum}. */
    boolean hasLevel(Closure closure, Level minimum) {
        Map<Binder, Closure> bindings = closure.bindings();
        return bindings != null
                && (getLevel(closure.term()).compareTo(minimum) >= 0
                        || bindings.entrySet().stream()
                                .anyMatch(binding -> effects.usesBinder(closure.term(), binding.getKey())
                                        && hasLevel(binding.getValue(), minimum)));
    }

    Level getLevel(Term term) {
        Level level = levels.get(term);
        if (level == null) {
            level = switch (term) {
                case Term.Assign _ -> Level.ASSIGNMENT;
                case Term.Builtin builtin
                when builtin.operator().isTemporal() ->
                    switch (builtin.operator()) {
                        case NEXT, OR_KEEP, MUST_CHANGE, ENABLED -> Level.STEP;
                        default -> Level.BEHAVIOUR;
                    };
                default -> Level.STATE;
            };
            for (Term child : Terms.getChildren(term)) {
                Level childLevel = getLevel(child);
                level = childLevel.compareTo(level) > 0 ? childLevel : level;
            }
            levels.put(term, level);
        }
        return level;
    }
}
