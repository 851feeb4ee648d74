package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Accounts with passwords, lockout, sessions, reset tokens and roles. */
final class SignInService {
    private static final int MAX_FAILURES = 2;
    private static final int MAX_SESSIONS = 2;
    private static final long LOCK_TICKS = 2;

    enum Outcome {
        OK,
        WRONG_PASSWORD,
        LOCKED,
        TOO_MANY_SESSIONS,
        NOT_SIGNED_IN,
        SAME_PASSWORD,
        TOKEN_IN_USE,
        BAD_TOKEN,
        DENIED
    }

    enum Right {
        READ,
        WRITE
    }

    enum Group {
        VIEWERS,
        EDITORS;

        Set<Right> rights() {
            return this == EDITORS ? EnumSet.allOf(Right.class) : EnumSet.of(Right.READ);
        }
    }

    static final class Account {
        final String name;
        final Set<Long> devices = new TreeSet<>();
        final Set<Group> groups = EnumSet.noneOf(Group.class);
        /** The union of the groups' rights. */
        final Set<Right> rights = EnumSet.noneOf(Right.class);

        String password;
        String token = "";
        int failures;
        boolean locked;
        long unlockAt;

        Account(String name, String password) {
            this.name = name;
            this.password = password;
        }

        @Override
        public String toString() {
            return List.of(devices, groups, rights, password, token, failures, locked, unlockAt)
                    .toString();
        }
    }

    private final String bug;
    private final Map<String, Account> accounts = new TreeMap<>();
    private final Map<Long, String> sessions = new TreeMap<>();
    private final Map<String, String> tokenOwners = new TreeMap<>();
    /** Each device's rights, loaded by its first access check. */
    private final Map<Long, Set<Right>> rightsCache = new TreeMap<>();
    /** The accounts to unlock at each time. */
    private final Map<Long, Set<String>> unlocks = new TreeMap<>();

    private long now;

    SignInService(String bug, List<String> names, String firstPassword) {
        this.bug = bug;
        names.forEach(name -> accounts.put(name, new Account(name, firstPassword)));
    }

    Outcome signIn(String name, String password, long device) {
        Account account = accounts.get(name);
        if (account.locked) {
            if (bug.equals("refused-sign-in-restarts-lock")) {
                cancelUnlock(account);
                lock(account);
            }
            return Outcome.LOCKED;
        }
        if (!account.password.equals(password)) {
            if (++account.failures >= MAX_FAILURES) {
                lock(account);
            }
            return Outcome.WRONG_PASSWORD;
        }
        boolean renewal = account.devices.contains(device) && !bug.equals("renewal-counts-against-cap");
        if (!renewal && account.devices.size() >= MAX_SESSIONS) {
            return Outcome.TOO_MANY_SESSIONS;
        }
        String previous = sessions.put(device, name);
        if (previous != null && !bug.equals("replaced-session-still-counted")) {
            accounts.get(previous).devices.remove(device);
        }
        if (previous != null) {
            rightsCache.remove(device);
        }
        account.devices.add(device);
        if (!bug.equals("success-keeps-failures")) {
            account.failures = 0;
        }
        return Outcome.OK;
    }

    Outcome signOut(long device) {
        String name = sessions.remove(device);
        if (name == null) {
            return Outcome.NOT_SIGNED_IN;
        }
        accounts.get(name).devices.remove(device);
        rightsCache.remove(device);
        return Outcome.OK;
    }

    Outcome changePassword(long device, String password) {
        String name = sessions.get(device);
        if (name == null) {
            return Outcome.NOT_SIGNED_IN;
        }
        Account account = accounts.get(name);
        if (account.password.equals(password)) {
            return Outcome.SAME_PASSWORD;
        }
        account.password = password;
        if (!bug.equals("token-survives-password-change")) {
            tokenOwners.remove(account.token);
        }
        account.token = "";
        for (long other : new ArrayList<>(account.devices)) {
            if (other != device) {
                forceSignOut(account, other);
            }
        }
        return Outcome.OK;
    }

    Outcome requestReset(String name, String token) {
        if (tokenOwners.putIfAbsent(token, name) != null) {
            return Outcome.TOKEN_IN_USE;
        }
        Account account = accounts.get(name);
        if (!bug.equals("replaced-token-still-works")) {
            tokenOwners.remove(account.token);
        }
        account.token = token;
        return Outcome.OK;
    }

    Outcome resetPassword(String token, String password) {
        String name = tokenOwners.remove(token);
        if (name == null) {
            return Outcome.BAD_TOKEN;
        }
        Account account = accounts.get(name);
        account.password = password;
        account.token = "";
        if (!bug.equals("unlock-timer-survives-reset")) {
            cancelUnlock(account);
        }
        unlock(account);
        for (long device : new ArrayList<>(account.devices)) {
            forceSignOut(account, device);
            if (bug.equals("reset-ends-one-session")) {
                break;
            }
        }
        return Outcome.OK;
    }

    Outcome grant(String name, Group group) {
        Account account = accounts.get(name);
        account.groups.add(group);
        account.rights.addAll(group.rights());
        account.devices.forEach(rightsCache::remove);
        return Outcome.OK;
    }

    Outcome revoke(String name, Group group) {
        Account account = accounts.get(name);
        if (!account.groups.remove(group)) {
            return Outcome.OK;
        }
        account.rights.removeAll(group.rights());
        if (!bug.equals("revoke-drops-shared-right")) {
            account.groups.forEach(kept -> account.rights.addAll(kept.rights()));
        }
        for (long device : account.devices) {
            rightsCache.remove(device);
            if (bug.equals("revoke-reaches-one-session")) {
                break;
            }
        }
        return Outcome.OK;
    }

    Outcome access(long device, Right right) {
        String name = sessions.get(device);
        if (name == null) {
            return Outcome.NOT_SIGNED_IN;
        }
        Set<Right> rights = rightsCache.computeIfAbsent(device, d -> EnumSet.copyOf(accounts.get(name).rights));
        return rights.contains(right) ? Outcome.OK : Outcome.DENIED;
    }

    Outcome tick() {
        Set<String> due = unlocks.remove(++now);
        if (due != null) {
            due.stream().map(accounts::get).filter(account -> account.locked).forEach(this::unlock);
        }
        return Outcome.OK;
    }

    private void forceSignOut(Account account, long device) {
        sessions.remove(device);
        account.devices.remove(device);
        if (!bug.equals("rights-survive-forced-sign-out")) {
            rightsCache.remove(device);
        }
    }

    private void lock(Account account) {
        account.locked = true;
        account.unlockAt = now + LOCK_TICKS;
        if (bug.equals("unlock-timer-overwritten")) {
            unlocks.put(account.unlockAt, new TreeSet<>(Set.of(account.name)));
        } else {
            unlocks.computeIfAbsent(account.unlockAt, time -> new TreeSet<>()).add(account.name);
        }
    }

    private void cancelUnlock(Account account) {
        Set<String> names = unlocks.get(account.unlockAt);
        if (names != null && names.remove(account.name) && names.isEmpty()) {
            unlocks.remove(account.unlockAt);
        }
    }

    private void unlock(Account account) {
        account.locked = false;
        account.unlockAt = 0;
        account.failures = 0;
    }

    long ticksUntilUnlock(Account account) {
        return account.locked ? account.unlockAt - now : 0;
    }

    Collection<Account> accounts() {
        return accounts.values();
    }

    Map<Long, String> sessions() {
        return sessions;
    }

    @Override
    public String toString() {
        return List.of(now, accounts, sessions, tokenOwners, rightsCache, unlocks)
                .toString();
    }
}
