package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Builds targets through a size-limited cache that evicts the least recently used artifact. */
final class BuildCache {
    private static final int CAPACITY = 6;

    enum Source {
        ORIGINAL,
        EDITED,
        BROKEN
    }

    record Key(String target, Map<String, Source> inputs) {}

    record Summary(List<String> compiled, List<String> reused, List<String> failed) {
        Summary() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }
    }

    static final class Target {
        final String name;
        final int size;
        final Set<String> dependencies = new TreeSet<>();
        final Set<String> dependents = new TreeSet<>();
        final Set<Key> versions = new LinkedHashSet<>();
        Source source = Source.ORIGINAL;
        /** Null until it is needed, and again after an input changes. */
        Key fingerprint;

        Target(String name, int size) {
            this.name = name;
            this.size = size;
        }

        @Override
        public String toString() {
            return List.of(source, dependencies, dependents, versions) + " " + fingerprint;
        }
    }

    private final String bug;
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final Set<Key> recency = new LinkedHashSet<>();
    private int used;

    BuildCache(String bug) {
        this.bug = bug;
    }

    /** Targets are declared after everything they may depend on. */
    void declare(String name, int size) {
        targets.put(name, new Target(name, size));
    }

    void edit(String name, Source source) {
        Target target = targets.get(name);
        target.source = source;
        boolean alreadyBuilt =
                target.versions.stream().anyMatch(key -> key.inputs().get(name) == source);
        if (alreadyBuilt && bug.equals("revert-skips-dependents")) {
            target.fingerprint = null;
        } else {
            invalidate(target);
        }
    }

    void addDependency(String name, String dependency) {
        Target target = targets.get(name);
        target.dependencies.add(dependency);
        targets.get(dependency).dependents.add(name);
        if (bug.equals("new-edge-misses-dependents")) {
            target.fingerprint = null;
        } else {
            invalidate(target);
        }
    }

    void removeDependency(String name, String dependency) {
        Target target = targets.get(name);
        target.dependencies.remove(dependency);
        Set<String> dependents = targets.get(dependency).dependents;
        if (bug.equals("removed-edge-clears-all-dependents")) {
            dependents.clear();
        } else {
            dependents.remove(name);
        }
        invalidate(target);
    }

    Summary build(String name) {
        Summary summary = new Summary();
        for (Target target : schedule(name)) {
            Key key = fingerprint(target);
            boolean blocked = target.dependencies.stream().anyMatch(summary.failed()::contains);
            if (target.source == Source.BROKEN || (blocked && !bug.equals("builds-on-failed-dependency"))) {
                summary.failed().add(target.name);
            } else if (recency.contains(key)) {
                touch(key);
                summary.reused().add(target.name);
            } else {
                store(target, key);
                summary.compiled().add(target.name);
            }
        }
        return summary;
    }

    Summary dryRun(String name) {
        Summary summary = new Summary();
        for (Target target : schedule(name)) {
            Key key = fingerprint(target);
            if (recency.contains(key)) {
                if (bug.equals("dry-run-counts-as-use")) {
                    touch(key);
                }
                summary.reused().add(target.name);
            } else {
                summary.compiled().add(target.name);
            }
        }
        return summary;
    }

    void clean(String name) {
        Target target = targets.get(name);
        List<Key> doomed = new ArrayList<>(target.versions);
        if (bug.equals("clean-drops-current-version-only")) {
            doomed.retainAll(List.of(fingerprint(target)));
        }
        for (Key key : doomed) {
            target.versions.remove(key);
            recency.remove(key);
        }
        used -= target.size * (bug.equals("clean-frees-one-version") ? Math.min(1, doomed.size()) : doomed.size());
    }

    private List<Target> schedule(String name) {
        Set<String> needed = new TreeSet<>();
        collect(name, needed);
        return targets.values().stream()
                .filter(target -> needed.contains(target.name))
                .toList();
    }

    private void collect(String name, Set<String> needed) {
        if (needed.add(name)) {
            targets.get(name).dependencies.forEach(dependency -> collect(dependency, needed));
        }
    }

    private Key fingerprint(Target target) {
        if (target.fingerprint == null) {
            Map<String, Source> inputs = new TreeMap<>();
            inputs.put(target.name, target.source);
            for (String dependency : target.dependencies) {
                inputs.putAll(fingerprint(targets.get(dependency)).inputs());
            }
            target.fingerprint = new Key(target.name, inputs);
        }
        return target.fingerprint;
    }

    private void invalidate(Target target) {
        target.fingerprint = null;
        for (String name : target.dependents) {
            Target dependent = targets.get(name);
            if (dependent.fingerprint == null && bug.equals("invalidation-stops-at-dirty-sibling")) {
                return;
            }
            if (bug.equals("invalidation-not-transitive")) {
                dependent.fingerprint = null;
            } else {
                invalidate(dependent);
            }
        }
    }

    private void touch(Key key) {
        recency.remove(key);
        recency.add(key);
    }

    private void store(Target target, Key key) {
        recency.add(key);
        target.versions.add(key);
        used += target.size;
        while (used > CAPACITY) {
            evictOldest();
            if (bug.equals("evicts-only-once")) {
                break;
            }
        }
    }

    private void evictOldest() {
        Key oldest = recency.iterator().next();
        Target owner = targets.get(oldest.target());
        recency.remove(oldest);
        used -= owner.size;
        if (bug.equals("eviction-forgets-other-versions")) {
            owner.versions.clear();
        } else if (!bug.equals("evicted-version-stays-indexed")) {
            owner.versions.remove(oldest);
        }
    }

    Collection<Target> targets() {
        return targets.values();
    }

    List<Key> oldestFirst() {
        return List.copyOf(recency);
    }

    @Override
    public String toString() {
        return List.of(targets, recency, used).toString();
    }
}
