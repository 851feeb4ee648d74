package dev.quintmbt.smt.execution;

import dev.quintmbt.smt.formula.Expr;
import dev.quintmbt.smt.formula.ExprFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The condition under which the current term is evaluated, and the events so far with their conditions. */
final class PathContext {
    private final ExprFactory factory;
    private Expr guard;
    private Map<Event, Expr> events = new LinkedHashMap<>();

    /** The result of an evaluation; {@code value} is null if it always fails. */
    record Recording<T>(@Nullable T value, Map<Event, Expr> events) {}

    /** Unwinds to the nearest branch after an error that is certain on the current path. */
    private static final class PathFailedException extends RuntimeException {
        PathFailedException() {
            super(null, null, false, false);
        }
    }

    PathContext(ExprFactory factory) {
        this.factory = factory;
        this.guard = factory.of(true);
    }

    void recordEvent(Event event) {
        recordEvent(event, factory.of(true));
    }

    void recordEvent(Event event, Expr condition) {
        Expr occurs = factory.and(guard, condition);
        if (!occurs.isFalse()) {
            events.merge(event, occurs, factory::or);
        }
    }

    /** Records an error where {@code condition} is false. Later values are meaningless there. */
    void require(Expr condition) {
        if (condition.isFalse()) {
            throw failPath();
        }
        recordEvent(new Event.Failure(), factory.not(condition));
    }

    /** Records an error on the current path, and returns the exception to throw. */
    RuntimeException failPath() {
        recordEvent(new Event.Failure());
        return new PathFailedException();
    }

    /** Evaluates {@code branch} where {@code condition} holds; null if that is never, or if it always fails. */
    <T> @Nullable T evaluateUnder(Expr condition, Supplier<T> branch) {
        Expr outerGuard = guard;
        guard = factory.and(outerGuard, condition);
        try {
            return guard.isFalse() ? null : branch.get();
        } catch (PathFailedException _) {
            return null;
        } finally {
            guard = outerGuard;
        }
    }

    /** Evaluates {@code evaluation} unconditionally, and keeps its events apart from the current ones. */
    <T> Recording<T> recordApart(Supplier<T> evaluation) {
        Expr outerGuard = guard;
        Map<Event, Expr> outerEvents = events;
        guard = factory.of(true);
        events = new LinkedHashMap<>();
        try {
            return new Recording<>(evaluateUnder(guard, evaluation), events);
        } finally {
            guard = outerGuard;
            events = outerEvents;
        }
    }

    /** Returns a lazy value. It is computed once, but its events occur under the condition of each use. */
    <T> Supplier<T> createLazy(Supplier<T> evaluation) {
        List<Recording<T>> cache = new ArrayList<>();
        return () -> {
            if (cache.isEmpty()) {
                cache.add(recordApart(evaluation));
            }
            cache.getFirst().events().forEach(this::recordEvent);
            T value = cache.getFirst().value();
            if (value == null) {
                throw failPath();
            }
            return value;
        };
    }
}
