package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Feature flags with ordered rules, segments, prerequisites and a cache of decisions. */
final class FlagService {
    enum Outcome {
        OK,
        UNCHANGED,
        DUPLICATE,
        NOT_FOUND
    }

    enum Cause {
        DISABLED,
        PREREQUISITE,
        RULE,
        DEFAULT
    }

    record Rule(String segment, boolean value) {}

    record Settings(boolean enabled, List<Rule> rules) {}

    record Decision(boolean value, Cause cause) {}

    static final class Flag {
        final String key;
        final Flag prerequisite;
        final List<Flag> dependents = new ArrayList<>();
        /** The decision for each user. */
        final Map<String, Decision> cache = new TreeMap<>();

        Settings live = new Settings(true, List.of());
        Settings backup = live;

        Flag(String key, Flag prerequisite) {
            this.key = key;
            this.prerequisite = prerequisite;
        }

        @Override
        public String toString() {
            return List.of(live, backup, cache).toString();
        }
    }

    private final String bug;
    private final Map<String, Flag> flags = new TreeMap<>();
    private final Map<String, Set<String>> segments = new TreeMap<>();
    /** The flags that have a rule on each segment. */
    private final Map<String, Set<String>> usages = new TreeMap<>();

    FlagService(String bug) {
        this.bug = bug;
    }

    void defineFlag(String key) {
        flags.put(key, new Flag(key, null));
    }

    void defineFlag(String key, String prerequisite) {
        Flag flag = new Flag(key, flags.get(prerequisite));
        flag.prerequisite.dependents.add(flag);
        flags.put(key, flag);
    }

    void defineSegment(String segment) {
        segments.put(segment, new TreeSet<>());
        usages.put(segment, new TreeSet<>());
    }

    Outcome toggle(String key) {
        Flag flag = flags.get(key);
        replace(flag, new Settings(!flag.live.enabled(), flag.live.rules()));
        if (bug.equals("toggle-spares-dependents")) {
            flag.cache.clear();
        } else {
            invalidate(flag);
        }
        return Outcome.OK;
    }

    Outcome addRule(String key, String segment, boolean value) {
        Flag flag = flags.get(key);
        Rule rule = new Rule(segment, value);
        List<Rule> rules = new ArrayList<>(flag.live.rules());
        boolean duplicate = bug.equals("contradictory-rule-accepted")
                ? rules.contains(rule)
                : rules.stream().anyMatch(other -> other.segment().equals(segment));
        if (duplicate) {
            return Outcome.DUPLICATE;
        }
        rules.add(rule);
        replace(flag, new Settings(flag.live.enabled(), rules));
        usages.get(segment).add(key);
        invalidate(flag);
        return Outcome.OK;
    }

    Outcome removeRule(String key, String segment) {
        Flag flag = flags.get(key);
        List<Rule> rules = new ArrayList<>(flag.live.rules());
        if (!rules.removeIf(rule -> rule.segment().equals(segment))) {
            if (bug.equals("refused-removal-overwrites-backup")) {
                flag.backup = flag.live;
            }
            return Outcome.NOT_FOUND;
        }
        replace(flag, new Settings(flag.live.enabled(), rules));
        if (bug.equals("removal-unindexes-other-flags")) {
            usages.get(segment).clear();
        } else {
            usages.get(segment).remove(key);
        }
        invalidate(flag);
        return Outcome.OK;
    }

    Outcome rollback(String key) {
        Flag flag = flags.get(key);
        if (flag.backup.equals(flag.live)) {
            return Outcome.UNCHANGED;
        }
        replace(flag, flag.backup);
        if (!bug.equals("rollback-skips-index")) {
            usages.values().forEach(keys -> keys.remove(key));
            flag.live.rules().forEach(rule -> usages.get(rule.segment()).add(key));
        }
        if (!bug.equals("rollback-keeps-cache")) {
            invalidate(flag);
        }
        return Outcome.OK;
    }

    Outcome addMember(String segment, String user) {
        if (!segments.get(segment).add(user)) {
            return Outcome.UNCHANGED;
        }
        for (String key : usages.get(segment)) {
            Flag flag = flags.get(key);
            Decision cached = flag.cache.get(user);
            if (!(bug.equals("joining-keeps-earlier-match") && cached != null && cached.cause() == Cause.RULE)) {
                evict(flag, user);
            }
        }
        return Outcome.OK;
    }

    Outcome clearSegment(String segment) {
        Set<String> users = segments.get(segment);
        if (users.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        for (String user : users) {
            usages.get(segment).forEach(key -> evict(flags.get(key), user));
            if (bug.equals("clearing-evicts-one-member")) {
                break;
            }
        }
        users.clear();
        return Outcome.OK;
    }

    Decision evaluate(String key, String user) {
        Flag flag = flags.get(key);
        Decision decision = flag.cache.get(user);
        if (decision == null) {
            decision = decide(flag, user);
            flag.cache.put(user, decision);
        }
        return decision;
    }

    private Decision decide(Flag flag, String user) {
        boolean prerequisiteFirst = bug.equals("prerequisite-outranks-switch") && flag.prerequisite != null;
        if (prerequisiteFirst && !isMet(flag.prerequisite, user)) {
            return new Decision(false, Cause.PREREQUISITE);
        }
        if (!flag.live.enabled()) {
            return new Decision(false, Cause.DISABLED);
        }
        if (flag.prerequisite != null && !isMet(flag.prerequisite, user)) {
            return new Decision(false, Cause.PREREQUISITE);
        }
        Decision decision = new Decision(true, Cause.DEFAULT);
        for (Rule rule : flag.live.rules()) {
            if (segments.get(rule.segment()).contains(user)) {
                decision = new Decision(rule.value(), Cause.RULE);
                if (!bug.equals("last-matching-rule-wins")) {
                    break;
                }
            }
        }
        return decision;
    }

    private boolean isMet(Flag prerequisite, String user) {
        if (bug.equals("prerequisite-rules-ignored")) {
            return prerequisite.live.enabled();
        }
        return evaluate(prerequisite.key, user).value();
    }

    private static void replace(Flag flag, Settings settings) {
        flag.backup = flag.live;
        flag.live = settings;
    }

    private static void invalidate(Flag flag) {
        flag.cache.clear();
        flag.dependents.forEach(FlagService::invalidate);
    }

    private void evict(Flag flag, String user) {
        flag.cache.remove(user);
        if (!bug.equals("membership-spares-dependents")) {
            flag.dependents.forEach(dependent -> evict(dependent, user));
        }
    }

    Collection<Flag> flags() {
        return flags.values();
    }

    Map<String, Set<String>> segments() {
        return segments;
    }

    @Override
    public String toString() {
        return List.of(flags, segments, usages).toString();
    }
}
