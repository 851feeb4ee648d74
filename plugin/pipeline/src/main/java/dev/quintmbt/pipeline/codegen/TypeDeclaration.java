package dev.quintmbt.pipeline.codegen;

import dev.quintmbt.core.type.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A record, enum or sealed interface to generate. Instances are compared by identity. */
final class TypeDeclaration {
    final Type.RowKind kind;
    private final List<String> candidates;
    /** For an anonymous type, the number of use sites that suggest each name. */
    private final Map<String, Integer> hintCounts = new LinkedHashMap<>();

    final String doc;
    final List<String> typeParameters;
    /** Member types by Quint name; empty for a variant without a payload. */
    final Map<String, Optional<JavaType>> members = new LinkedHashMap<>();

    TypeDeclaration(Type.RowKind kind, List<String> candidates, String doc, List<String> typeParameters) {
        this.kind = kind;
        this.candidates = candidates;
        this.doc = doc;
        this.typeParameters = typeParameters;
    }

    void addNameHint(String name) {
        hintCounts.merge(name, 1, Integer::sum);
    }

    List<String> getCandidateNames() {
        if (hintCounts.isEmpty()) {
            return candidates;
        }
        String mostFrequentHint = Collections.max(hintCounts.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        return List.of(mostFrequentHint, mostFrequentHint + "Data");
    }

    boolean isEnum() {
        return kind == Type.RowKind.SUM && members.values().stream().allMatch(Optional::isEmpty);
    }
}
