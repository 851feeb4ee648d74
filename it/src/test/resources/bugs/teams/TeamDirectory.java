package acme;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The teams of one organisation, with invitations, seat billing and cached permission lookups. */
final class TeamDirectory {
    enum Right {
        READ,
        COMMENT,
        MANAGE
    }

    enum Level {
        VIEWER,
        ADMIN
    }

    record Key(String team, String user) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            int byTeam = team.compareTo(other.team);
            return byTeam != 0 ? byTeam : user.compareTo(other.user);
        }
    }

    private final String bug;
    private final Map<String, String> parents;
    private final Map<Key, Level> members = new TreeMap<>();
    private final Map<Key, Level> invitations = new TreeMap<>();
    private final Map<String, Integer> teamCounts = new TreeMap<>();
    private final Map<String, Integer> adminCounts = new TreeMap<>();
    private final Set<String> suspended = new TreeSet<>();
    private final Map<Key, Set<Right>> cache = new TreeMap<>();
    private boolean inherits = true;
    private long billedSeats;

    TeamDirectory(String bug, Map<String, String> parents) {
        this.bug = bug;
        this.parents = Map.copyOf(parents);
    }

    void invite(String team, String user, Level level) {
        Key key = new Key(team, user);
        require(!members.containsKey(key), "already a member");
        if (bug.equals("second-invitation-ignored")) {
            invitations.putIfAbsent(key, level);
        } else {
            invitations.put(key, level);
        }
    }

    void revoke(String team, String user) {
        require(invitations.remove(new Key(team, user)) != null, "not invited");
        if (bug.equals("revoke-drops-all-invitations")) {
            invitations.keySet().removeIf(key -> key.user().equals(user));
        }
    }

    void accept(String team, String user) {
        Key key = new Key(team, user);
        require(invitations.containsKey(key), "not invited");
        require(!suspended.contains(user), "suspended");
        Level level = invitations.remove(key);
        members.put(key, level);
        if (level == Level.ADMIN) {
            count(adminCounts, team, 1);
        }
        if (count(teamCounts, user, 1) == 1 || bug.equals("seat-per-membership")) {
            billedSeats++;
        }
        if (!bug.equals("denial-cached-after-joining")) {
            evict(user);
        }
    }

    void changeRole(String team, String user, Level level) {
        Key key = new Key(team, user);
        requireReplaceable(key);
        require(members.get(key) != level, "role unchanged");
        members.put(key, level);
        if (level != Level.ADMIN) {
            count(adminCounts, team, -1);
        } else if (!bug.equals("promotion-not-counted")) {
            count(adminCounts, team, 1);
        }
        if (bug.equals("role-change-misses-child-team")) {
            cache.remove(key);
        } else {
            evict(user);
        }
    }

    void remove(String team, String user) {
        Key key = new Key(team, user);
        requireReplaceable(key);
        Level level = members.remove(key);
        if (level == Level.ADMIN) {
            count(adminCounts, team, -1);
        }
        if (count(teamCounts, user, -1) == 0) {
            boolean wasSuspended = suspended.remove(user);
            if (!wasSuspended || bug.equals("suspended-seat-freed-twice")) {
                billedSeats--;
            }
            evict(user);
        } else if (bug.equals("removal-evicts-remaining-teams")) {
            cache.keySet().removeIf(cached -> cached.user().equals(user) && members.containsKey(cached));
        } else {
            evict(user);
        }
    }

    void suspend(String user) {
        require(teamCounts.containsKey(user), "not a member");
        require(suspended.add(user), "already suspended");
        billedSeats--;
        evict(user);
    }

    void reinstate(String user) {
        require(suspended.remove(user), "not suspended");
        billedSeats += bug.equals("reinstate-bills-each-team") ? teamCounts.get(user) : 1;
        if (!bug.equals("reinstate-keeps-cache")) {
            evict(user);
        }
    }

    void setInheritance(boolean on) {
        require(on != inherits, "setting unchanged");
        inherits = on;
        if (!on || !bug.equals("enabling-inheritance-keeps-cache")) {
            cache.keySet().removeIf(key -> parents.containsKey(key.team()));
        }
    }

    Set<Right> permissions(String team, String user) {
        return cache.computeIfAbsent(new Key(team, user), this::resolve);
    }

    private Set<Right> resolve(Key key) {
        if (suspended.contains(key.user())) {
            return Set.of();
        }
        Set<Right> rights = EnumSet.noneOf(Right.class);
        for (String team = key.team(); team != null; team = inherits ? parents.get(team) : null) {
            Level level = members.get(new Key(team, key.user()));
            if (level != null) {
                rights.addAll(EnumSet.range(Right.READ, level == Level.ADMIN ? Right.MANAGE : Right.COMMENT));
                if (bug.equals("nearest-role-wins")) {
                    break;
                }
            }
        }
        return Collections.unmodifiableSet(rights);
    }

    private void requireReplaceable(Key key) {
        Level level = members.get(key);
        require(level != null, "not a member");
        require(level != Level.ADMIN || adminCounts.getOrDefault(key.team(), 0) > 1, "last admin");
    }

    private void evict(String user) {
        cache.keySet().removeIf(key -> key.user().equals(user));
    }

    private static int count(Map<String, Integer> counts, String name, int change) {
        int total = counts.merge(name, change, Integer::sum);
        counts.remove(name, 0);
        return total;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalStateException(problem);
        }
    }

    Map<Key, Level> members() {
        return Collections.unmodifiableMap(members);
    }

    Map<Key, Level> invitations() {
        return Collections.unmodifiableMap(invitations);
    }

    Set<String> suspended() {
        return Set.copyOf(suspended);
    }

    boolean inherits() {
        return inherits;
    }

    long billedSeats() {
        return billedSeats;
    }

    @Override
    public String toString() {
        return List.of(members, invitations, teamCounts, adminCounts, suspended, cache, inherits, billedSeats)
                .toString();
    }
}
