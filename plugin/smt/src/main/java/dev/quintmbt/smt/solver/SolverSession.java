package dev.quintmbt.smt.solver;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.smt.formula.Assignment;
import dev.quintmbt.smt.formula.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stack of assertions on a reset solver. Its budget is in Z3's resource units, which do not depend on time. */
public final class SolverSession {
    /** Charged for each query, since Z3 does not count parsing and the round trip. */
    private static final long COST_PER_QUERY = 500;

    private static final Pattern CHECK_RESPONSE = Pattern.compile("(sat|unsat|unknown) +\\(:rlimit (\\d+)\\) *");
    private static final Pattern MODEL_ENTRY = Pattern.compile("\\(e(\\d+) +(\\(- +)?(\\w+)");

    private final SolverConnection connection;
    private final long queryLimit;
    private final SmtLibWriter writer = new SmtLibWriter();
    private final List<Scope> scopes = new ArrayList<>();
    private final BitSet assertedIds = new BitSet();
    private long remainingBudget;
    private long resourceCount;
    private boolean hasTimedOut;

    /** @param nodes those of {@code formula} that no outer scope has */
    private record Scope(Expr formula, List<Expr> nodes, List<Expr> variables) {}

    /** Ends the earlier sessions on {@code connection}. {@code queryLimit} is one query's share of {@code budget}. */
    public SolverSession(SolverConnection connection, long budget, long queryLimit) {
        this.connection = connection;
        this.remainingBudget = budget;
        this.queryLimit = queryLimit;
        writer.append(SolverConnection.RESET);
    }

    public boolean isExhausted() {
        return remainingBudget <= 0;
    }

    /** Whether a query was ended by the clock, so that the answers may differ on another machine. */
    public boolean hasTimedOut() {
        return hasTimedOut;
    }

    public void addCost(long cost) {
        remainingBudget -= cost;
    }

    /** Asserts {@code formula} until the matching {@link #pop}. */
    public void push(Expr formula) {
        Scope scope = new Scope(formula, new ArrayList<>(), new ArrayList<>());
        collectNodes(formula, scope);
        scopes.add(scope);
        writer.append("(push 1)");
        scope.nodes().forEach(writer::appendDefinition);
        writer.appendAssertion(formula);
    }

    public void pop() {
        scopes.removeLast().nodes().forEach(node -> assertedIds.clear(node.getId()));
        writer.append("(pop 1)");
    }

    /** Checks {@code formula} together with the assertions. */
    public Answer check(Expr formula) {
        if (formula.isFalse()) {
            return new Answer.Unsatisfiable();
        }
        if (isExhausted()) {
            return new Answer.Unknown();
        }
        push(formula);
        Answer answer = checkAssertions();
        pop();
        return answer;
    }

    /** Returns the variables of the assertions, oldest first. */
    List<Expr> listVariables() {
        return scopes.stream()
                .flatMap(scope -> scope.variables().stream())
                .sorted(Comparator.comparingInt(Expr::getId))
                .toList();
    }

    boolean satisfiesAssertions(Assignment assignment) {
        // The innermost assertion is the most specific, so it fails first.
        return scopes.reversed().stream().allMatch(scope -> assignment.satisfies(scope.formula()));
    }

    private void collectNodes(Expr expr, Scope scope) {
        if (!expr.isConstant() && !assertedIds.get(expr.getId())) {
            assertedIds.set(expr.getId());
            expr.getOperands().forEach(operand -> collectNodes(operand, scope));
            scope.nodes().add(expr);
            if (expr.getKind() == Expr.Kind.VARIABLE) {
                scope.variables().add(expr);
            }
        }
    }

    private Answer checkAssertions() {
        // The limit would also apply to push and get-value, which report it as an error.
        writer.append("(set-option :rlimit " + Math.min(queryLimit, remainingBudget)
                + ")(check-sat)(set-option :rlimit 0)(get-info :rlimit)");
        String response = sendCommands(writer.drainCommands());
        if (response == null) {
            return new Answer.Unknown();
        }
        Matcher matcher = CHECK_RESPONSE.matcher(response);
        if (!matcher.matches()) {
            throw new SpecException(
                    "The SMT solver failed: " + Strings.abbreviate(response, 300) + "\n" + SolverJars.FALLBACK_HINT);
        }
        long newResourceCount = Long.parseLong(matcher.group(2));
        addCost(newResourceCount - resourceCount + COST_PER_QUERY);
        resourceCount = newResourceCount;
        return switch (matcher.group(1)) {
            case "sat" -> readModel();
            case "unsat" -> new Answer.Unsatisfiable();
            default -> new Answer.Unknown();
        };
    }

    private Answer readModel() {
        List<Expr> variables = listVariables();
        String response = variables.isEmpty()
                ? ""
                : sendCommands(variables.stream()
                        .map(SmtLibWriter::formatReference)
                        .collect(joining(" ", "(get-value (", "))")));
        if (response == null) {
            return new Answer.Unknown();
        }
        Map<Expr, BigInteger> values = new HashMap<>();
        Matcher entry = MODEL_ENTRY.matcher(response);
        for (Expr variable : variables) {
            if (!entry.find()) {
                return new Answer.Unknown();
            }
            BigInteger magnitude = variable.isBoolean()
                    ? BigInteger.valueOf(entry.group(3).equals("true") ? 1 : 0)
                    : new BigInteger(entry.group(3));
            values.put(variable, entry.group(2) == null ? magnitude : magnitude.negate());
        }
        Assignment model = new Assignment(values);
        return satisfiesAssertions(model) ? new Answer.Satisfiable(model) : new Answer.Unknown();
    }

    private @Nullable String sendCommands(String commands) {
        String response = connection.sendCommands(commands);
        if (response == null) {
            hasTimedOut = true;
            remainingBudget = 0;
        }
        return response;
    }
}
