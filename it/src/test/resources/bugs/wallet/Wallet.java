package acme;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Prepaid accounts with holds, captures and refunds. */
final class Wallet {
    private static final long HOLD_TICKS = 2;

    enum Outcome {
        OK,
        REPLAYED,
        KEY_CONFLICT,
        INSUFFICIENT_FUNDS,
        REFERENCE_IN_USE,
        NOT_FOUND,
        TOO_MUCH,
        ALREADY_EXTENDED
    }

    record Deposit(String account, String key, long amount) {}

    record Charge(String account, long captured, long refunded) {}

    static final class Account {
        long balance;
        long held;

        long available() {
            return balance - held;
        }

        @Override
        public String toString() {
            return balance + "/" + held;
        }
    }

    static final class Authorization {
        final long ref;
        final String account;
        final long amount;
        final long placedAt;
        long deadline;
        long taken;

        Authorization(long ref, String account, long amount, long now) {
            this.ref = ref;
            this.account = account;
            this.amount = amount;
            this.placedAt = now;
            this.deadline = now + HOLD_TICKS;
        }

        long remaining() {
            return amount - taken;
        }

        @Override
        public String toString() {
            return List.of(ref, account, amount, placedAt, deadline, taken).toString();
        }
    }

    private final String bug;
    private final Map<String, Account> accounts = new TreeMap<>();
    private final Map<String, Deposit> recentDeposits = new TreeMap<>();
    private final Map<Long, Authorization> open = new TreeMap<>();
    private final PriorityQueue<Authorization> timers = new PriorityQueue<>(
            Comparator.<Authorization>comparingLong(a -> a.deadline).thenComparingLong(a -> a.ref));
    private final Set<Long> extended = new TreeSet<>();
    private final Map<Long, Charge> charges = new TreeMap<>();
    /** The account that a refund under each reference goes to. */
    private final Map<Long, String> payers = new TreeMap<>();

    private long now;

    Wallet(String bug, List<String> names) {
        this.bug = bug;
        names.forEach(name -> accounts.put(name, new Account()));
    }

    Outcome deposit(String name, long amount, String key) {
        String slot = bug.equals("key-shared-by-accounts") ? key : name + ":" + key;
        Deposit request = new Deposit(name, key, amount);
        Deposit earlier = recentDeposits.putIfAbsent(slot, request);
        if (earlier != null) {
            return earlier.equals(request) ? Outcome.REPLAYED : Outcome.KEY_CONFLICT;
        }
        accounts.get(name).balance += amount;
        return Outcome.OK;
    }

    Outcome withdraw(String name, long amount) {
        Account account = accounts.get(name);
        if (amount > (bug.equals("withdraw-ignores-holds") ? account.balance : account.available())) {
            return Outcome.INSUFFICIENT_FUNDS;
        }
        account.balance -= amount;
        return Outcome.OK;
    }

    Outcome authorize(long ref, String name, long amount) {
        if (open.containsKey(ref)) {
            return Outcome.REFERENCE_IN_USE;
        }
        Account account = accounts.get(name);
        if (bug.equals("exact-funds-refused") ? amount >= account.available() : amount > account.available()) {
            return Outcome.INSUFFICIENT_FUNDS;
        }
        charges.remove(ref);
        if (!bug.equals("refund-to-previous-payer")) {
            payers.remove(ref);
        }
        Authorization authorization = new Authorization(ref, name, amount, now);
        account.held += amount;
        open.put(ref, authorization);
        timers.add(authorization);
        return Outcome.OK;
    }

    Outcome extend(long ref) {
        Authorization authorization = open.get(ref);
        if (authorization == null) {
            return Outcome.NOT_FOUND;
        }
        if (!extended.add(ref)) {
            return Outcome.ALREADY_EXTENDED;
        }
        if (bug.equals("deadline-changed-in-heap")) {
            authorization.deadline++;
        } else {
            timers.remove(authorization);
            authorization.deadline++;
            timers.add(authorization);
        }
        return Outcome.OK;
    }

    Outcome capture(long ref, long amount) {
        Authorization authorization = open.get(ref);
        if (authorization == null) {
            return Outcome.NOT_FOUND;
        }
        if (amount > (bug.equals("captures-not-summed") ? authorization.amount : authorization.remaining())) {
            return Outcome.TOO_MUCH;
        }
        Account account = accounts.get(authorization.account);
        account.balance -= amount;
        account.held -= amount;
        authorization.taken += amount;
        Charge before = charges.get(ref);
        charges.put(
                ref, new Charge(authorization.account, authorization.taken, before == null ? 0 : before.refunded()));
        payers.putIfAbsent(ref, authorization.account);
        if (authorization.remaining() <= 0) {
            open.remove(ref);
            timers.remove(authorization);
            extended.remove(ref);
        }
        return Outcome.OK;
    }

    Outcome release(long ref) {
        Authorization authorization = open.remove(ref);
        if (authorization == null) {
            return Outcome.NOT_FOUND;
        }
        accounts.get(authorization.account).held -=
                bug.equals("release-frees-captured") ? authorization.amount : authorization.remaining();
        if (!bug.equals("timer-survives-release")) {
            timers.remove(authorization);
        }
        extended.remove(ref);
        return Outcome.OK;
    }

    Outcome refund(long ref, long amount) {
        Charge charge = charges.get(ref);
        if (charge == null) {
            return Outcome.NOT_FOUND;
        }
        if (amount > (bug.equals("refunds-not-summed") ? charge.captured() : charge.captured() - charge.refunded())) {
            return Outcome.TOO_MUCH;
        }
        charges.put(ref, new Charge(charge.account(), charge.captured(), charge.refunded() + amount));
        accounts.get(payers.get(ref)).balance += amount;
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        recentDeposits.clear();
        while (!timers.isEmpty() && isDue(timers.peek())) {
            expire(timers.poll().ref);
            if (bug.equals("one-expiry-per-tick")) {
                break;
            }
        }
        return Outcome.OK;
    }

    private boolean isDue(Authorization authorization) {
        return bug.equals("expires-late") ? authorization.deadline < now : authorization.deadline <= now;
    }

    private void expire(long ref) {
        Authorization authorization = open.remove(ref);
        if (authorization != null) {
            accounts.get(authorization.account).held -= authorization.remaining();
            if (!bug.equals("extension-survives-expiry")) {
                extended.remove(ref);
            }
        }
    }

    long now() {
        return now;
    }

    Map<String, Account> accounts() {
        return accounts;
    }

    Collection<Authorization> authorizations() {
        return open.values();
    }

    Map<Long, Charge> charges() {
        return charges;
    }

    Collection<Deposit> recentDeposits() {
        return recentDeposits.values();
    }

    @Override
    public String toString() {
        return List.of(now, accounts, recentDeposits, open, timers, extended, charges, payers)
                .toString();
    }
}
