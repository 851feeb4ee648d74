package acme;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Rents out scooters by the minute and keeps track of their batteries. */
final class RentalService {
    private static final int FULL = 3;
    private static final int MIN_BATTERY = 2;
    private static final long DEBT_LIMIT = 25;
    private static final long UNLOCK_FEE = 10;
    private static final long MOVING_RATE = 4;
    private static final long WAITING_RATE = 1;
    private static final long TIME_CAP = 10;
    private static final long STREET_FEE = 5;
    private static final long PASS_PRICE = 6;
    private static final long PASS_MINUTES = 2;

    static final class RefusedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        RefusedException(String reason) {
            super(reason, null, false, false);
        }
    }

    record Invoice(long passMinutes, long total) {}

    static final class Rental {
        final String rider;
        final long scooter;
        final long startedAt;
        Long pausedAt;
        long earlierPauses;

        Rental(String rider, long scooter, long startedAt) {
            this.rider = rider;
            this.scooter = scooter;
            this.startedAt = startedAt;
        }

        long waited(long now) {
            return earlierPauses + (pausedAt == null ? 0 : now - pausedAt);
        }

        long moved(long now) {
            return now - startedAt - waited(now);
        }

        @Override
        public String toString() {
            return scooter + "/" + startedAt + "/" + pausedAt + "/" + earlierPauses;
        }
    }

    private final String bug;
    private final Map<Long, Integer> batteries = new TreeMap<>();
    private final Map<String, Rental> rentals = new TreeMap<>();
    private final Set<Long> rented = new TreeSet<>();
    private final Set<Long> docked = new TreeSet<>();
    /** The scooters shown on the riders' map. */
    private final Set<Long> listed = new TreeSet<>();
    /** The scooters whose motor was cut when the battery ran out. */
    private final Set<Long> immobilised = new TreeSet<>();

    private final Map<String, Long> debts = new TreeMap<>();
    private final Map<String, Long> passes = new TreeMap<>();
    private final Set<String> blocked = new TreeSet<>();
    private long now;

    RentalService(String bug, Collection<Long> scooters) {
        this.bug = bug;
        for (long scooter : scooters) {
            batteries.put(scooter, FULL);
            listed.add(scooter);
        }
    }

    void unlock(String rider, long scooter) {
        refuseIf(rentals.containsKey(rider), "already riding");
        refuseIf(blocked.contains(rider), "in debt");
        refuseIf(rented.contains(scooter), "in use");
        refuseIf(battery(scooter) < MIN_BATTERY, "low battery");
        rentals.put(rider, new Rental(rider, scooter, now));
        rented.add(scooter);
        docked.remove(scooter);
        listed.remove(scooter);
    }

    void pause(String rider) {
        Rental rental = rentalOf(rider);
        if (rental.pausedAt == null || bug.equals("repeated-pause-restarts-clock")) {
            rental.pausedAt = now;
        }
    }

    void resume(String rider) {
        Rental rental = rentalOf(rider);
        refuseIf(immobilised.contains(rental.scooter), "flat");
        if (rental.pausedAt != null) {
            rental.earlierPauses = bug.equals("only-last-pause-counts") ? now - rental.pausedAt : rental.waited(now);
            rental.pausedAt = null;
        }
    }

    Invoice endRide(String rider, boolean atDock) {
        Rental rental = rentalOf(rider);
        rentals.remove(rider);
        rented.remove(rental.scooter);
        if (atDock) {
            docked.add(rental.scooter);
        }
        if (bug.equals("low-scooter-listed")) {
            listed.add(rental.scooter);
        } else {
            relist(rental.scooter);
        }
        Invoice invoice = price(rental, atDock);
        passes.computeIfPresent(rider, (name, left) -> left - invoice.passMinutes());
        passes.remove(rider, 0L);
        charge(rider, invoice.total());
        return invoice;
    }

    void tick() {
        now++;
        for (Rental rental : rentals.values()) {
            if (rental.pausedAt == null) {
                drain(rental);
            }
        }
        for (long scooter : docked) {
            if (battery(scooter) < FULL || bug.equals("dock-overcharges")) {
                batteries.merge(scooter, 1, Integer::sum);
            }
            immobilised.remove(scooter);
            if (!bug.equals("recharged-scooter-not-listed")) {
                relist(scooter);
            }
        }
    }

    void swapBattery(long scooter) {
        refuseIf(rented.contains(scooter) && !bug.equals("swap-during-ride"), "in use");
        batteries.put(scooter, FULL);
        if (!bug.equals("swap-leaves-motor-cut")) {
            immobilised.remove(scooter);
        }
        relist(scooter);
    }

    void buyPass(String rider) {
        refuseIf(passes.containsKey(rider), "pass not used up");
        passes.put(rider, PASS_MINUTES);
        charge(rider, PASS_PRICE);
    }

    void settle(String rider) {
        debts.remove(rider);
        if (!bug.equals("settling-does-not-unblock")) {
            blocked.remove(rider);
        }
    }

    Set<Long> nearby() {
        return Set.copyOf(listed);
    }

    private Invoice price(Rental rental, boolean atDock) {
        long moved = rental.moved(now);
        long waited = rental.waited(now);
        long free = Math.min(bug.equals("pass-spent-on-waiting") ? moved + waited : moved, passMinutes(rental.rider));
        long time = Math.max(0, moved - free) * MOVING_RATE + waited * WAITING_RATE;
        long parking = atDock ? 0 : STREET_FEE;
        long extras = bug.equals("cap-swallows-street-fee")
                ? Math.min(time + parking, TIME_CAP)
                : Math.min(time, TIME_CAP) + parking;
        return new Invoice(free, UNLOCK_FEE + extras);
    }

    private void drain(Rental rental) {
        if (batteries.merge(rental.scooter, -1, Integer::sum) == 0) {
            immobilised.add(rental.scooter);
            rental.pausedAt = now;
        }
    }

    private void charge(String rider, long amount) {
        long debt = debts.merge(rider, amount, Long::sum);
        if (bug.equals("debt-limit-off-by-one") ? debt > DEBT_LIMIT : debt >= DEBT_LIMIT) {
            blocked.add(rider);
        }
    }

    private void relist(long scooter) {
        int needed = bug.equals("map-needs-more-battery") ? MIN_BATTERY + 1 : MIN_BATTERY;
        if (battery(scooter) >= needed) {
            listed.add(scooter);
        }
    }

    private Rental rentalOf(String rider) {
        Rental rental = rentals.get(rider);
        refuseIf(rental == null, "not riding");
        return rental;
    }

    private static void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw new RefusedException(reason);
        }
    }

    int battery(long scooter) {
        return batteries.get(scooter);
    }

    boolean isDocked(long scooter) {
        return docked.contains(scooter);
    }

    Collection<Rental> rentals() {
        return rentals.values();
    }

    long debt(String rider) {
        return debts.getOrDefault(rider, 0L);
    }

    long passMinutes(String rider) {
        return passes.getOrDefault(rider, 0L);
    }

    long now() {
        return now;
    }

    @Override
    public String toString() {
        return List.of(now, batteries, rentals, rented, docked, listed, immobilised, debts, passes, blocked)
                .toString();
    }
}
