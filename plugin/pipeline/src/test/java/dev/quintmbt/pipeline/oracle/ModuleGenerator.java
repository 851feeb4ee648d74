package dev.quintmbt.pipeline.oracle;

import static dev.quintmbt.pipeline.oracle.ActionGenerator.MODULUS;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Generates the variables and actions of a module, which may be a composition of two instances of another. */
final class ModuleGenerator {
    private static final VariableScope CONSTANTS = VariableScope.EMPTY.declare(MODULUS, ValueType.INT);

    private final Random random;
    private final ExpressionGenerator expressions;
    private final ActionGenerator actions;

    enum Composition {
        SINGLE,
        SYNCHRONOUS,
        ALTERNATING
    }

    /**
     * @param dependency the text of the module that this one instantiates; empty if there is none
     * @param declarations all except {@code init} and {@code step}
     * @param scope the variables
     */
    record Definition(String dependency, String declarations, Action init, Action step, VariableScope scope) {
        String formatModule(String name, String moreDeclarations) {
            return "%smodule %s {\n%s  action init = %s\n  action step = %s\n%s}\n"
                    .formatted(dependency, name, declarations, init, step, moreDeclarations);
        }
    }

    ModuleGenerator(Random random, ExpressionGenerator expressions) {
        this.random = random;
        this.expressions = expressions;
        this.actions = new ActionGenerator(random, expressions);
    }

    /** @param variableCount per instance */
    Definition generateModule(String name, Composition composition, int variableCount, int modulus) {
        List<ValueType> variables = new ArrayList<>(List.of(ValueType.values()));
        while (variables.size() > variableCount) {
            variables.remove(random.nextInt(variables.size()));
        }
        Definition base = generateBase(variables);
        return composition == Composition.SINGLE
                ? new Definition(
                        "",
                        "  pure val " + MODULUS + " = " + modulus + "\n" + base.declarations(),
                        bindModulus(base.init(), modulus),
                        bindModulus(base.step(), modulus),
                        base.scope())
                : composeInstances(name + "Base", base, variables, modulus, composition);
    }

    private Definition generateBase(List<ValueType> variables) {
        StringBuilder declarations = new StringBuilder(variables.stream()
                .map(variable -> "  var " + variable.variableName + ": " + variable.quintType + "\n")
                .collect(joining()));
        VariableScope scope = CONSTANTS.declareVariables("", variables);
        // The engine moves a nondet around an any into the branches that use it.
        Action step = random.nextInt(3) == 0
                ? actions.generateNondet(scope, inner -> generateCalls(variables, inner, declarations))
                        .tag(Construct.NONDET_AROUND_ANY)
                : generateCalls(variables, scope, declarations);
        Action init = actions.generateNondet(CONSTANTS, inner -> actions.generateAction(variables, inner, 0));
        return new Definition(
                "", declarations.toString(), init, step, VariableScope.EMPTY.declareVariables("", variables));
    }

    private Action generateCalls(List<ValueType> variables, VariableScope scope, StringBuilder declarations) {
        List<Action> calls = new ArrayList<>();
        for (int remaining = random.nextInt(2, 4); remaining > 0; remaining--) {
            calls.add(generateNamedAction(variables, scope, declarations));
        }
        return calls.size() > 2 && random.nextBoolean()
                ? Action.any(List.of(
                        calls.getFirst(),
                        Action.any(calls.subList(1, calls.size())).tag(Construct.NESTED_ANY)))
                : Action.any(calls);
    }

    /** Appends an action to {@code declarations} and returns a call of it. */
    private Action generateNamedAction(List<ValueType> variables, VariableScope scope, StringBuilder declarations) {
        String name = expressions.createName("update");
        ValueType type = expressions.drawElement(variables);
        VariableScope bodyScope = CONSTANTS
                .declareVariables("", variables)
                .declare("first", ValueType.INT)
                .declare("second", type);
        Action body = Action.all(List.of(
                actions.generateGuard(bodyScope), actions.generateAction(variables, bodyScope, random.nextInt(1, 3))));
        declarations.append("  action %s(first: int, second: %s): bool = %s\n".formatted(name, type.quintType, body));
        return actions.generateNondet(scope, callScope -> {
            Expression first = expressions.generateValue(ValueType.INT, callScope, 0);
            Expression second = expressions.generateValue(type, callScope, 1);
            return new Action(
                            name + "(" + first + ", " + second + ")",
                            env -> body.execute(
                                    env.bind("first", first.evaluate(env)).bind("second", second.evaluate(env))))
                    .tag(Construct.ACTION_WITH_PARAMETERS);
        });
    }

    private static Definition composeInstances(
            String baseName, Definition base, List<ValueType> variables, int modulus, Composition composition) {
        Action stutter = Action.all(variables.stream()
                .map(variable -> Action.assign(variable.variableName, Expression.ofName(variable.variableName)))
                .toList());
        String dependency =
                base.formatModule(baseName, "  const " + MODULUS + ": int\n  action stutter = " + stutter + "\n");
        Instance left = new Instance("left", modulus);
        Instance right = new Instance("right", modulus - 1);
        String imports = left.formatImport(baseName) + right.formatImport(baseName);
        VariableScope scope =
                VariableScope.EMPTY.declareVariables("left::", variables).declareVariables("right::", variables);
        Action init = Action.all(List.of(left.call("init", base.init()), right.call("init", base.init())));
        Action leftStep = left.call("step", base.step());
        Action rightStep = right.call("step", base.step());
        if (composition == Composition.SYNCHRONOUS) {
            Action step = Action.all(List.of(leftStep, rightStep)).tag(Construct.SYNCHRONOUS_INSTANCES);
            return new Definition(dependency, imports, init, step, scope);
        }
        Action step = Action.any(List.of(
                Action.all(List.of(passTurn(0, 1), leftStep, right.call("stutter", stutter))),
                Action.all(List.of(passTurn(1, 0), left.call("stutter", stutter), rightStep))
                        .tag(Construct.ALTERNATING_INSTANCES)));
        return new Definition(
                dependency,
                imports + "  var turn: int\n",
                Action.all(List.of(init, Action.assign("turn", Expression.ofInt(0)))),
                step,
                scope.declare("turn", ValueType.INT));
    }

    private static Action passTurn(int current, int next) {
        Expression isCurrent =
                new Expression("turn == " + current, env -> env.getValue("turn").equals(current));
        return Action.all(List.of(Action.guard(isCurrent), Action.assign("turn", Expression.ofInt(next))));
    }

    private static Action bindModulus(Action action, int modulus) {
        return new Action(action.text(), env -> action.execute(env.bind(MODULUS, modulus)));
    }

    private record Instance(String name, int modulus) {
        String formatImport(String moduleName) {
            return "  import %s(%s = %d) as %s\n".formatted(moduleName, MODULUS, modulus, name);
        }

        Action call(String actionName, Action action) {
            return new Action(
                    name + "::" + actionName,
                    env -> action.execute(env.enterInstance(name + "::").bind(MODULUS, modulus)));
        }
    }
}
