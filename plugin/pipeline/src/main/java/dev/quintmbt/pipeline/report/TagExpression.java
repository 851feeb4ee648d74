package dev.quintmbt.pipeline.report;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Evaluates a JUnit tag expression by recursive descent. A comma is a disjunction, as in Surefire's lists. */
final class TagExpression {
    private static final Pattern TOKEN = Pattern.compile("(?i)any\\(\\)|none\\(\\)|[!&|(),]|[^\\s!&|(),]+");

    private final Deque<String> tokens;
    private final Set<String> tags;

    private TagExpression(String expression, Set<String> tags) {
        this.tokens = TOKEN.matcher(expression)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
        this.tags = tags;
    }

    /** JUnit itself rejects a malformed expression, so its value here is of no consequence. */
    static boolean matches(String expression, Set<String> tags) {
        return new TagExpression(expression, tags).parseDisjunction();
    }

    private boolean parseDisjunction() {
        boolean value = parseConjunction();
        while (accept("|") || accept(",")) {
            value |= parseConjunction();
        }
        return value;
    }

    private boolean parseConjunction() {
        boolean value = parseOperand();
        while (accept("&")) {
            value &= parseOperand();
        }
        return value;
    }

    private boolean parseOperand() {
        if (accept("!")) {
            return !parseOperand();
        } else if (accept("(")) {
            boolean value = parseDisjunction();
            accept(")");
            return value;
        } else if (accept("any()")) {
            return !tags.isEmpty();
        }
        return accept("none()") ? tags.isEmpty() : !tokens.isEmpty() && tags.contains(tokens.remove());
    }

    private boolean accept(String token) {
        return token.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
    }
}
