package acme;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Leases addresses. Expiry uses a timing wheel, and a restart replays a journal that is compacted periodically. */
final class LeaseServer {
    static final long NO_ADDRESS = 0;

    private static final List<Long> ADDRESSES = List.of(1L, 2L);
    private static final int OFFER_TICKS = 2;
    private static final int LEASE_TICKS = 3;
    private static final int QUARANTINE_TICKS = 2;
    private static final int WHEEL_SIZE = 8;
    private static final int COMPACTION_THRESHOLD = 5;

    private enum Status {
        FREE,
        OFFERED,
        BOUND,
        QUARANTINED
    }

    private record Entry(long address, Status status, String client, long expiresAt) {}

    private final String bug;
    private final Map<Long, Entry> entries = new TreeMap<>();
    private final Map<String, Long> addressByClient = new TreeMap<>();
    private final Map<String, Long> preferredByClient = new TreeMap<>();
    private final List<Set<Long>> wheel =
            Stream.<Set<Long>>generate(TreeSet::new).limit(WHEEL_SIZE).toList();
    private final List<Entry> journal = new ArrayList<>();
    private int wheelIndex;
    private long now;

    LeaseServer(String bug) {
        this.bug = bug;
    }

    /** Returns the offered address, or {@code NO_ADDRESS} if the pool is exhausted. */
    long discover(String client) {
        if (findLease(client) != null && !bug.equals("discover-demotes-lease")) {
            return addressByClient.get(client);
        }
        long address = addressByClient.getOrDefault(client, NO_ADDRESS);
        if (address == NO_ADDRESS) {
            List<Long> free = listFreeAddresses();
            if (free.isEmpty()) {
                return NO_ADDRESS;
            }
            long preferred = preferredByClient.getOrDefault(client, NO_ADDRESS);
            address = free.contains(preferred) ? preferred : free.getFirst();
        }
        cancelTimer(address);
        putEntry(address, Status.OFFERED, client, OFFER_TICKS);
        return address;
    }

    boolean request(String client, long address) {
        Entry entry = entries.get(address);
        if (entry == null) {
            return false;
        }
        boolean isRenewal = entry.status() == Status.BOUND;
        if (!entry.client().equals(client)
                && !(bug.equals("any-client-accepts-offer") && entry.status() == Status.OFFERED)) {
            if (bug.equals("rejected-request-renews-lease") && isRenewal) {
                cancelTimer(address);
                startTimer(address, LEASE_TICKS);
            }
            return false;
        }
        if (!(bug.equals("renewal-keeps-old-timer") && isRenewal)) {
            cancelTimer(address);
        }
        Entry lease = putEntry(address, Status.BOUND, client, LEASE_TICKS);
        preferredByClient.put(client, address);
        if (!(bug.equals("renewal-not-journaled") && isRenewal)) {
            appendToJournal(lease);
        }
        return true;
    }

    boolean release(String client) {
        Entry lease = bug.equals("release-accepts-offer") ? findEntry(client) : findLease(client);
        if (lease == null) {
            return false;
        }
        cancelTimer(lease.address());
        entries.remove(lease.address());
        addressByClient.remove(client);
        if (!bug.equals("release-not-journaled")) {
            appendToJournal(new Entry(lease.address(), Status.FREE, "", now));
        }
        return true;
    }

    boolean decline(String client) {
        Entry lease = findLease(client);
        if (lease == null) {
            if (bug.equals("ignored-decline-cancels-timer")) {
                cancelTimer(addressByClient.getOrDefault(client, NO_ADDRESS));
            }
            return false;
        }
        cancelTimer(lease.address());
        addressByClient.remove(client);
        if (!bug.equals("declined-address-stays-preferred")) {
            preferredByClient.remove(client);
        }
        appendToJournal(putEntry(lease.address(), Status.QUARANTINED, "", QUARANTINE_TICKS));
        return true;
    }

    void restart() {
        entries.clear();
        addressByClient.clear();
        preferredByClient.clear();
        wheel.forEach(Set::clear);
        wheelIndex = 0;
        Map<Long, Entry> latest = new TreeMap<>();
        journal.forEach(entry -> latest.put(entry.address(), entry));
        for (Entry entry : latest.values()) {
            if (entry.expiresAt() > now) {
                putEntry(entry.address(), entry.status(), entry.client(), Math.toIntExact(entry.expiresAt() - now));
                if (entry.status() == Status.BOUND) {
                    preferredByClient.put(entry.client(), entry.address());
                }
            }
        }
    }

    void tick() {
        now++;
        wheelIndex = (wheelIndex + 1) % WHEEL_SIZE;
        for (long address : wheel.get(wheelIndex)) {
            Entry entry = entries.remove(address);
            if (entry != null && !(bug.equals("expired-offer-stays-indexed") && entry.status() == Status.OFFERED)) {
                addressByClient.remove(entry.client());
            }
        }
        wheel.get(wheelIndex).clear();
    }

    private Entry putEntry(long address, Status status, String client, int ttl) {
        Entry entry = new Entry(address, status, client, now + ttl);
        entries.put(address, entry);
        if (!client.isEmpty()) {
            addressByClient.put(client, address);
        }
        startTimer(address, ttl);
        return entry;
    }

    private void appendToJournal(Entry entry) {
        journal.add(entry);
        if (journal.size() >= COMPACTION_THRESHOLD) {
            journal.clear();
            entries.values().stream().filter(this::isPersistent).forEach(journal::add);
        }
    }

    private boolean isPersistent(Entry entry) {
        return switch (entry.status()) {
            case BOUND -> true;
            case QUARANTINED -> !bug.equals("compaction-drops-quarantine");
            case OFFERED -> bug.equals("compaction-persists-offers");
            case FREE -> false;
        };
    }

    private void startTimer(long address, int delay) {
        int index = bug.equals("wheel-index-clamped")
                ? Math.min(wheelIndex + delay, WHEEL_SIZE - 1)
                : (wheelIndex + delay) % WHEEL_SIZE;
        wheel.get(index).add(address);
    }

    private void cancelTimer(long address) {
        wheel.forEach(bucket -> bucket.remove(address));
    }

    private Entry findEntry(String client) {
        return entries.get(addressByClient.getOrDefault(client, NO_ADDRESS));
    }

    private Entry findLease(String client) {
        Entry entry = findEntry(client);
        return entry != null && entry.status() == Status.BOUND ? entry : null;
    }

    List<Long> listFreeAddresses() {
        return ADDRESSES.stream()
                .filter(address -> !entries.containsKey(address))
                .toList();
    }

    @Override
    public String toString() {
        return List.of(now, entries, addressByClient, preferredByClient, wheel, wheelIndex, journal)
                .toString();
    }
}
