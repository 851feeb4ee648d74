package dev.quintmbt.core.eval;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.EffectAnalysis.Effect;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Compiles terms to closures for one {@link Mode}. Operators are not recursive, so every binder gets one fixed slot and
 * there is no call stack. Compile all terms on one thread before calling {@link #newFrame}.
 */
public final class TermCompiler {
    private final Mode mode;
    private final int variableCount;
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Map<Binder, Node> nodesByBinder = new HashMap<>();
    private final Map<OperatorDefinition, CompiledOperator> compiledOperators = new HashMap<>();
    private final ActionCompiler actionCompiler = new ActionCompiler(this);
    private final ConditionCompiler conditionCompiler = new ConditionCompiler(this);
    private final BuiltinCompiler builtinCompiler = new BuiltinCompiler(this);
    private int slotCount;
    private int cacheCount;
    /** Whether the term being compiled can be evaluated more than once in a state. */
    private boolean inRepeatedContext;
    /** Whether the term being compiled is part of a constant, so that it is evaluated only once. */
    private boolean inConstantContext;

    @SuppressWarnings("ArrayRecordComponent")
    private record CompiledOperator(int[] slots, Node body, int cost) {}

    public enum Option {
        /** Folds over sets are also evaluated in other orders. See {@link Frame#getOrderDependentFolds}. */
        DETECT_FOLD_ORDER,
        /** Only what Quint's evaluator caches is cached, so that a frame's cost estimates that evaluator's. */
        QUINT_COSTS
    }

    private final Set<Option> options;

    /** @param variableCount the number of variables in a state */
    public TermCompiler(Mode mode, int variableCount, Option... options) {
        this.mode = mode;
        this.variableCount = variableCount;
        this.options = Set.of(options);
    }

    boolean hasOption(Option option) {
        return options.contains(option);
    }

    /** @throws CancellationException if the thread is interrupted, which a short-lived frame would never check */
    public Frame newFrame() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return new Frame(mode, variableCount, slotCount, cacheCount);
    }

    /** Compiles an action. In {@link Mode#ENUMERATE} it is true only if the sink stopped the enumeration. */
    public Condition compileAction(Term term) {
        return mode == Mode.ENUMERATE
                ? actionCompiler.compile(
                        new NondetPushdown(analysis).rewriteTerm(term),
                        frame -> frame.getEnumeration().sink().accept(frame.nextState))
                : compileCondition(mode == Mode.GUIDED ? new NondetPushdown(analysis).rewriteTerm(term) : term);
    }

    public Condition compileCondition(Term term) {
        if (analysis.hasActionEffect(term)) {
            return actionCompiler.compile(term, Condition.TRUE);
        }
        if (shouldCache(term)) {
            Node node = compileValue(term);
            return frame -> BoolValue.isTrue(node.eval(frame));
        }
        Condition unboxed = conditionCompiler.compile(term);
        if (unboxed != null) {
            return unboxed;
        }
        Node node = compileUncached(term);
        return frame -> BoolValue.isTrue(node.eval(frame));
    }

    public Node compileValue(Term term) {
        if (!shouldCache(term)) {
            return compileUncached(term);
        }
        boolean constant = analysis.isConstant(term);
        Node node = compileInContext(false, constant, () -> compileUncached(term));
        return constant ? new ConstantNode(node, hasOption(Option.QUINT_COSTS)) : cachePerState(node);
    }

    /** Whether to cache the value of {@code term}, as a constant or per state. */
    private boolean shouldCache(Term term) {
        if (inConstantContext || term instanceof Term.Literal || !analysis.isClosed(term)) {
            return false;
        }
        boolean isCachedByCallee = term instanceof Term.Call call
                && call.routine().isShared()
                && call.arguments().isEmpty();
        if (hasOption(Option.QUINT_COSTS) && !isCachedByCallee) {
            return false;
        }
        if (analysis.isConstant(term)) {
            return true;
        }
        return inRepeatedContext && !isCachedByCallee && analysis.hasEffect(term, Effect.LOOPS);
    }

    private Node cachePerState(Node node) {
        int index = cacheCount++;
        return frame -> {
            Value value = frame.stateCache[index];
            if (value == null) {
                value = node.eval(frame);
                frame.stateCache[index] = value;
            }
            return value;
        };
    }

    private Node compileUncached(Term term) {
        int id = term.id();
        if (term instanceof Term.Literal literal) {
            Value value = literal.value();
            return frame -> value;
        } else if (term instanceof Term.Local local) {
            return requireNonNull(nodesByBinder.get(local.binder()));
        } else if (term instanceof Term.Read read) {
            return compileVariableRead(read);
        } else if (term instanceof Term.Failure failure) {
            return frame -> {
                throw new EvaluationException(id, failure.message());
            };

        } else if (analysis.hasActionEffect(term) || ConditionCompiler.isBoolean(term)) {
            Condition condition = analysis.hasActionEffect(term)
                    ? compileCondition(term)
                    : requireNonNull(conditionCompiler.compile(term));
            return frame -> BoolValue.of(condition.test(frame));
        } else if (term instanceof Term.Builtin builtin) {
            return builtinCompiler.compile(builtin);
        } else if (term instanceof Term.Call call && call.routine().isShared()) {
            return compileInvocation(call);
        } else if (term instanceof Term.If conditional) {
            Condition condition = compileCondition(conditional.condition());
            Node then = compileValue(conditional.then());
            Node otherwise = compileValue(conditional.otherwise());
            return frame -> condition.test(frame) ? then.eval(frame) : otherwise.eval(frame);
        } else if (term instanceof Term.Match match) {
            MatchNode matchNode = compileMatch(match);
            Node[] arms = compileValues(Terms.getAlternatives(match));
            return frame -> arms[matchNode.selectCase(frame)].eval(frame);
        }
        BindingPrologue prologue = compilePrologue(term);
        return prologue.wrapNode(compileValue(prologue.getBody()));
    }

    private static Node compileVariableRead(Term.Read read) {
        int index = read.variable().index();
        return frame -> {
            Value value = frame.state[index];
            if (value == null) {
                String name = read.variable().symbol().declaredName();
                throw new EvaluationException(read.id(), "Variable " + name + " is read before any action assigned it");
            }
            return value;
        };
    }

    private Node compileInvocation(Term.Call call) {
        OperatorDefinition operator = call.routine();
        CompiledOperator compiledOperator = compiledOperators.get(operator);
        if (compiledOperator == null) {
            boolean isValue = operator.getParameters().isEmpty() && analysis.isClosed(operator.getBody());
            int[] slots =
                    operator.getParameters().stream().mapToInt(this::bindSlot).toArray();
            Node body = compileInContext(!isValue, false, () -> compileValue(operator.getBody()));
            boolean isCachedPerState = isValue && !analysis.isConstant(operator.getBody());
            compiledOperator = new CompiledOperator(
                    slots,
                    isCachedPerState ? cachePerState(wrapWithCost(operator.getBody(), body)) : body,
                    analysis.estimateCost(operator.getBody()));
            compiledOperators.put(operator, compiledOperator);
        }
        return BindingPrologue.createInvocation(
                compiledOperator.slots(),
                compileValues(call.arguments()),
                compiledOperator.cost(),
                compiledOperator.body());
    }

    private Node wrapWithCost(Term term, Node node) {
        int cost = analysis.estimateCost(term);
        return frame -> {
            frame.addCost(cost);
            return node.eval(frame);
        };
    }

    /** Binds the names of {@code term}, which is a {@code val}, an inlined call or an instrumented term. */
    BindingPrologue compilePrologue(Term term) {
        if (term instanceof Term.Let let) {
            if (!tryBindAlias(let.binder(), let.value())) {
                int slot = slotCount++;
                Node value = compileValue(let.value());
                boolean writesLogEntries = (mode == Mode.ENUMERATE || mode == Mode.GUIDED)
                        && analysis.hasEffect(let.value(), Effect.REPORTS);
                nodesByBinder.put(
                        let.binder(),
                        writesLogEntries ? createPerPathReader(slot, value) : createLazyReader(slot, value));
                return BindingPrologue.ofClearedSlot(slot, let.body());
            }
            return BindingPrologue.ofBody(let.body());
        }
        if (term instanceof Term.Instrumented instrumented) {
            return BindingPrologue.ofMarker(
                    instrumented.tag(), compileValues(instrumented.values()), mode != Mode.SAMPLE, instrumented.body());
        }
        Term.Call call = (Term.Call) term;
        // The arguments may call the same routine, so compile them all before binding any parameter.
        Node[] arguments = compileValues(call.arguments());
        List<Node> storedArguments = new ArrayList<>();
        List<Integer> slots = new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            Binder parameter = call.routine().getParameters().get(i);
            if (!tryBindAlias(parameter, call.arguments().get(i))) {
                storedArguments.add(arguments[i]);
                slots.add(bindSlot(parameter));
            }
        }
        return BindingPrologue.ofStoredValues(
                slots.stream().mapToInt(slot -> slot).toArray(),
                storedArguments.toArray(Node[]::new),
                call.routine().getBody());
    }

    private static Node createLazyReader(int slot, Node value) {
        return frame -> {
            Value cachedValue = frame.slots[slot];
            if (cachedValue == null) {
                cachedValue = value.eval(frame);
                frame.slots[slot] = cachedValue;
            }
            return cachedValue;
        };
    }

    /** Backtracking discards the markers that {@code value} logged, so the next path must evaluate it again. */
    private static Node createPerPathReader(int slot, Node value) {
        EvaluationLog.Entry evaluated = new EvaluationLog.SlotEvaluated(slot);
        return frame -> {
            EvaluationLog log = frame.log;
            if (frame.slots[slot] == null || (log != null && !log.getEntries().contains(evaluated))) {
                Value result = value.eval(frame);
                frame.slots[slot] = result;
                if (log != null) {
                    log.getEntries().add(evaluated);
                }
            }
            return frame.slots[slot];
        };
    }

    /** Makes {@code binder} an alias of {@code term} if that is a literal or a local. Returns whether it did. */
    private boolean tryBindAlias(Binder binder, Term term) {
        boolean isAliasable = term instanceof Term.Literal || term instanceof Term.Local;
        if (isAliasable) {
            nodesByBinder.put(binder, compileUncached(term));
        }
        return isAliasable;
    }

    MatchNode compileMatch(Term.Match match) {
        Node scrutinee = compileValue(match.subject());
        int slot = slotCount++;
        match.cases().forEach(c -> nodesByBinder.put(c.payload(), frame -> frame.slots[slot]));
        return new MatchNode(match, scrutinee, slot);
    }

    int bindSlot(Binder binder) {
        int slot = slotCount++;
        nodesByBinder.put(binder, new SlotNode(slot, null));
        return slot;
    }

    CompiledLambda<Node> compileLambda(Term lambda) {
        return compileLambdaBody((Term.Lambda) lambda, this::compileValue);
    }

    CompiledLambda<Condition> compilePredicate(Term lambda) {
        return compileLambdaBody((Term.Lambda) lambda, this::compileCondition);
    }

    private <T> CompiledLambda<T> compileLambdaBody(Term.Lambda lambda, Function<Term, T> compile) {
        int firstSlot = slotCount;
        lambda.parameters().forEach(this::bindSlot);
        return new CompiledLambda<>(
                firstSlot,
                compileInRepeatedContext(() -> compile.apply(lambda.body())),
                analysis.estimateCost(lambda.body()));
    }

    <T> T compileInRepeatedContext(Supplier<T> compile) {
        return compileInContext(true, false, compile);
    }

    private <T> T compileInContext(boolean isRepeated, boolean isConstant, Supplier<T> compile) {
        boolean wasRepeated = inRepeatedContext;
        boolean wasConstant = inConstantContext;
        inRepeatedContext = isRepeated;
        inConstantContext = isConstant;
        T compiled = compile.get();
        inRepeatedContext = wasRepeated;
        inConstantContext = wasConstant;
        return compiled;
    }

    Node[] compileValues(List<Term> terms) {
        Node[] nodes = new Node[terms.size()];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = compileValue(terms.get(i));
        }
        return nodes;
    }

    Mode getMode() {
        return mode;
    }

    /** Returns the analysis of the compiled terms, which like this compiler is not thread-safe. */
    public EffectAnalysis getAnalysis() {
        return analysis;
    }
}
