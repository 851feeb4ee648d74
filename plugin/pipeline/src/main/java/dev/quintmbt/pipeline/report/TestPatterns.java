package dev.quintmbt.pipeline.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches a generated test against the class and method patterns of Surefire and Failsafe. */
public final class TestPatterns {
    private static final String TEST_METHOD = "replay";

    private TestPatterns() {}

    /** Whether a comma-separated list, in which {@code !} starts an exclusion, selects {@code testClass}. */
    public static boolean selects(String patterns, String testClass) {
        Map<Boolean, List<String>> byExclusion = Stream.of(patterns.split(",", -1))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .collect(Collectors.partitioningBy(pattern -> pattern.startsWith("!")));
        List<String> inclusions = requireNonNull(byExclusion.get(false));
        return (inclusions.isEmpty() || inclusions.stream().anyMatch(pattern -> matches(pattern, testClass)))
                && requireNonNull(byExclusion.get(true)).stream()
                        .noneMatch(pattern -> matches(pattern.substring(1).strip(), testClass));
    }

    private static boolean matches(String pattern, String testClass) {
        String path = testClass.replace('.', '/');
        boolean isRegex = pattern.startsWith("%regex[") && pattern.endsWith("]");
        String[] parts =
                (isRegex ? pattern.substring("%regex[".length(), pattern.length() - 1) : pattern).split("#", 2);
        String method = parts.length > 1 ? parts[1] : "";
        if (isRegex) {
            return (parts[0].isEmpty() || (path + ".class").matches(parts[0]))
                    && (method.isEmpty() || TEST_METHOD.matches(method));
        }
        String classGlob = parts[0].replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
        return (classGlob.isEmpty()
                        || path.matches(toRegex("**/" + classGlob))
                        || path.matches(toRegex("**/" + parts[0].replace('.', '/'))))
                && (method.isEmpty()
                        || Stream.of(method.split("\\+", -1)).anyMatch(glob -> TEST_METHOD.matches(toRegex(glob))));
    }

    private static String toRegex(String glob) {
        return Pattern.compile("\\*\\*/|\\*\\*|.")
                .matcher(glob)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default -> Pattern.quote(token.group());
                        }));
    }
}
