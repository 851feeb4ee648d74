package dev.quintmbt.core.term;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Allocates unique names from lists of candidates. */
public final class NameAllocator {
    private NameAllocator() {}

    /**
     * Returns, for each list in {@code candidates}, the first name that is neither forbidden nor requested by another
     * list, or else the last name with trailing underscores.
     *
     * @param normalizer maps conflicting names to the same string
     */
    public static List<String> allocateNames(
            List<List<String>> candidates, Predicate<String> isForbidden, UnaryOperator<String> normalizer) {
        List<Deque<String>> remainingCandidates =
                candidates.stream().<Deque<String>>map(ArrayDeque::new).toList();
        boolean changed = true;
        while (changed) {
            Map<String, Long> requestCounts = remainingCandidates.stream()
                    .collect(Collectors.groupingBy(names -> normalizer.apply(names.getFirst()), Collectors.counting()));
            changed = false;
            for (Deque<String> names : remainingCandidates) {
                String name = names.getFirst();
                if (names.size() > 1
                        && (isForbidden.test(name) || requestCounts.getOrDefault(normalizer.apply(name), 0L) > 1)) {
                    names.removeFirst();
                    changed = true;
                }
            }
        }
        Set<String> requested = remainingCandidates.stream()
                .map(Deque::getFirst)
                .map(normalizer)
                .collect(Collectors.toSet());
        Set<String> allocated = new HashSet<>();
        List<String> result = new ArrayList<>();
        for (Deque<String> names : remainingCandidates) {
            String name = names.getFirst();
            if (isForbidden.test(name) || allocated.contains(normalizer.apply(name))) {
                do {
                    name += "_";
                } while (isForbidden.test(name)
                        || requested.contains(normalizer.apply(name))
                        || allocated.contains(normalizer.apply(name)));
            }
            allocated.add(normalizer.apply(name));
            result.add(name);
        }
        return result;
    }

    public static List<String> allocateNames(List<List<String>> candidates) {
        return allocateNames(candidates, name -> false, UnaryOperator.identity());
    }
}
