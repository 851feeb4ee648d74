package dev.quintmbt.pipeline.codegen;

import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.term.NameAllocator;
import dev.quintmbt.core.term.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Converts Quint names to valid, unique Java identifiers. */
public final class JavaNames {
    private static final Set<String> CONTEXTUAL_KEYWORDS = Set.of("var", "yield", "record", "sealed", "permits");
    private static final Set<String> OBJECT_METHODS =
            Set.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");
    /** Well below the 255-byte file name limit, since a class file's name includes those of its enclosing classes. */
    private static final int MAX_LENGTH = 72;

    private static final Pattern SEPARATOR = Pattern.compile("[^A-Za-z0-9]+");

    private JavaNames() {}

    /** Converts, for example, {@code two_phase_commit} to {@code TwoPhaseCommit}. */
    public static String toUpperCamel(String name) {
        StringBuilder words = new StringBuilder();
        for (String word : SEPARATOR.split(name, -1)) {
            if (!word.isEmpty()) {
                words.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
            }
        }
        String joined = words.toString();
        return limitLength(joined.isEmpty() || Character.isDigit(joined.charAt(0)) ? "N" + joined : joined);
    }

    public static String toSpecClassName(String name) {
        return toUpperCamel(name) + "Spec";
    }

    /** Returns unique names for methods, fields or record components. */
    static List<String> assignMemberNames(List<QualifiedName> names, Set<String> reserved) {
        return NameAllocator.allocateNames(
                names.stream().map(JavaNames::listMemberCandidates).toList(),
                name -> SourceVersion.isKeyword(name)
                        || name.equals("yield")
                        || OBJECT_METHODS.contains(name)
                        || reserved.contains(name),
                UnaryOperator.identity());
    }

    /** Returns unique names for parameters or enum constants. */
    static List<String> assignVariableNames(List<String> names) {
        return NameAllocator.allocateNames(
                names.stream()
                        .map(name -> listMemberCandidates(QualifiedName.of(List.of(), name)))
                        .toList(),
                SourceVersion::isKeyword,
                UnaryOperator.identity());
    }

    /** Returns class names that are unique ignoring case, since file systems can be case-insensitive. */
    static List<String> assignTypeNames(List<List<String>> candidates, Set<String> reserved) {
        return NameAllocator.allocateNames(
                candidates.stream()
                        .map(names -> names.stream()
                                .map(name -> limitLength(name.replace("::", "_")))
                                .toList())
                        .toList(),
                name -> SourceVersion.isKeyword(name)
                        || CONTEXTUAL_KEYWORDS.contains(name)
                        || reserved.stream().anyMatch(name::equalsIgnoreCase),
                name -> name.toLowerCase(Locale.ROOT));
    }

    private static List<String> listMemberCandidates(QualifiedName name) {
        List<String> candidates = new ArrayList<>(List.of(name.simple()));
        String qualified = name.simple();
        for (int i = name.qualifiers().size() - 1; i >= 0; i--) {
            qualified = toLowerCamel(name.qualifiers().get(i))
                    + qualified.substring(0, 1).toUpperCase(Locale.ROOT)
                    + qualified.substring(1);
            candidates.add(qualified);
        }
        return candidates;
    }

    private static String toLowerCamel(String name) {
        String upper = toUpperCamel(name);
        return upper.equals(upper.toUpperCase(Locale.ROOT))
                ? upper.toLowerCase(Locale.ROOT)
                : upper.substring(0, 1).toLowerCase(Locale.ROOT) + upper.substring(1);
    }

    private static String limitLength(String name) {
        return name.length() <= MAX_LENGTH
                ? name
                : name.substring(0, MAX_LENGTH - 8) + Digest.of(name).substring(0, 8);
    }
}
