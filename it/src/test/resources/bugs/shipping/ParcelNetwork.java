package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Routes parcels between a depot, a hub and branches. Commands return an error, or an empty string. */
final class ParcelNetwork {
    static final String OK = "";

    private static final String DEPOT = "depot";
    private static final String HUB = "hub";
    private static final int HUB_CAPACITY = 1;
    private static final int MAX_MISSES = 2;
    private static final long STANDARD_POSTAGE = 5;
    private static final long EXPRESS_POSTAGE = 9;
    private static final long RETURN_FEE = 4;

    enum Status {
        OUTBOUND,
        DELIVERED,
        RETURNING,
        RETURNED
    }

    record Position(String site, int stopsLeft, boolean returning) {}

    static final class Shipment {
        final long id;
        final boolean express;
        String branch;
        Status status = Status.OUTBOUND;
        List<String> stops = List.of(DEPOT);
        int leg;
        int misses;

        Shipment(long id, String branch, boolean express) {
            this.id = id;
            this.branch = branch;
            this.express = express;
        }

        String site() {
            return stops.get(leg);
        }

        List<String> remaining() {
            return stops.subList(leg, stops.size());
        }

        int stopsLeft() {
            return stops.size() - leg - 1;
        }

        @Override
        public String toString() {
            return List.of(express, branch, status, stops, leg, misses).toString();
        }
    }

    private final String bug;
    private final Map<Long, Shipment> shipments = new TreeMap<>();
    private final Map<String, Set<Long>> shelves = new TreeMap<>();
    private final Map<Long, Position> trackingCache = new TreeMap<>();
    private int hubLoad;
    private long takings;

    ParcelNetwork(String bug) {
        this.bug = bug;
    }

    String book(long id, String branch, boolean express) {
        if (shipments.containsKey(id)) {
            throw new IllegalArgumentException("already booked: " + id);
        }
        Shipment shipment = new Shipment(id, branch, express);
        shipments.put(id, shipment);
        shelve(shipment);
        route(shipment, DEPOT, branch, express);
        takings += postage(express);
        return OK;
    }

    String cancel(long id) {
        Shipment shipment = find(id);
        boolean unsent = bug.equals("cancel-trusts-leg-number")
                ? shipment.leg == 0
                : shipment.site().equals(DEPOT);
        if (shipment.status != Status.OUTBOUND || !unsent) {
            return "already shipped";
        }
        shipments.remove(id);
        unshelve(shipment);
        if (!bug.equals("tracking-survives-cancel")) {
            trackingCache.remove(id);
        }
        takings -= postage(shipment.express && !bug.equals("express-refunded-as-standard"));
        return OK;
    }

    String advance(long id) {
        Shipment shipment = find(id);
        if (shipment.stopsLeft() == 0) {
            return "end of route";
        }
        boolean returning = shipment.status == Status.RETURNING;
        String next = shipment.stops.get(shipment.leg + 1);
        if (bug.equals("unshelved-before-hub-check")) {
            unshelve(shipment);
        }
        if (next.equals(HUB)) {
            if (hubLoad >= HUB_CAPACITY && !(returning && bug.equals("returns-ignore-hub-capacity"))) {
                return "hub full";
            }
            hubLoad++;
        } else if (shipment.site().equals(HUB) && !(returning && bug.equals("return-leaks-hub-slot"))) {
            hubLoad--;
        }
        unshelve(shipment);
        shipment.leg++;
        shelve(shipment);
        if (next.equals(DEPOT)) {
            shipment.status = Status.RETURNED;
        }
        trackingCache.remove(id);
        return OK;
    }

    String attempt(long id, boolean atHome) {
        Shipment shipment = find(id);
        if (shipment.status != Status.OUTBOUND || shipment.stopsLeft() > 0) {
            return "not out for delivery";
        }
        if (atHome) {
            shipment.status = Status.DELIVERED;
            unshelve(shipment);
            return OK;
        }
        shipment.misses++;
        if (shipment.misses >= MAX_MISSES) {
            sendBack(shipment);
            if (!bug.equals("undeliverable-keeps-tracking")) {
                trackingCache.remove(id);
            }
        }
        return OK;
    }

    String redirect(long id, String branch) {
        Shipment shipment = find(id);
        if (shipment.status != Status.OUTBOUND) {
            return "not outbound";
        }
        if (shipment.branch.equals(branch)) {
            return "same branch";
        }
        shipment.branch = branch;
        if (!bug.equals("misses-survive-redirect")) {
            shipment.misses = 0;
        }
        route(shipment, bug.equals("redirect-plans-from-depot") ? DEPOT : shipment.site(), branch, shipment.express);
        trackingCache.remove(id);
        return OK;
    }

    String requestReturn(long id) {
        Shipment shipment = find(id);
        if (shipment.status != Status.DELIVERED) {
            return "not delivered";
        }
        sendBack(shipment);
        if (!bug.equals("return-missing-from-manifest")) {
            shelve(shipment);
        }
        trackingCache.remove(id);
        takings += RETURN_FEE;
        return OK;
    }

    String reship(long id) {
        Shipment shipment = find(id);
        if (shipment.status != Status.RETURNED) {
            return "not returned";
        }
        shipment.status = Status.OUTBOUND;
        if (!bug.equals("misses-survive-reship")) {
            shipment.misses = 0;
        }
        route(shipment, DEPOT, shipment.branch, shipment.express);
        trackingCache.remove(id);
        takings += postage(shipment.express);
        return OK;
    }

    Position track(long id) {
        Shipment shipment = find(id);
        return trackingCache.computeIfAbsent(
                id, unused -> new Position(shipment.site(), shipment.stopsLeft(), shipment.status == Status.RETURNING));
    }

    Set<Long> manifest(String site) {
        return new TreeSet<>(shelves.getOrDefault(site, Set.of()));
    }

    private void sendBack(Shipment shipment) {
        shipment.status = Status.RETURNING;
        route(shipment, shipment.site(), DEPOT, shipment.express && bug.equals("return-travels-express"));
    }

    private static void route(Shipment shipment, String start, String end, boolean direct) {
        List<String> stops = new ArrayList<>(List.of(start));
        if (!start.equals(end)) {
            if (!direct && !start.equals(HUB)) {
                stops.add(HUB);
            }
            stops.add(end);
        }
        shipment.stops = List.copyOf(stops);
        shipment.leg = 0;
    }

    private void shelve(Shipment shipment) {
        shelves.computeIfAbsent(shipment.site(), site -> new TreeSet<>()).add(shipment.id);
    }

    private void unshelve(Shipment shipment) {
        Set<Long> shelf = shelves.get(shipment.site());
        if (shelf != null && shelf.remove(shipment.id) && shelf.isEmpty()) {
            shelves.remove(shipment.site());
        }
    }

    private Shipment find(long id) {
        Shipment shipment = shipments.get(id);
        if (shipment == null) {
            throw new IllegalArgumentException("no such parcel: " + id);
        }
        return shipment;
    }

    private static long postage(boolean express) {
        return express ? EXPRESS_POSTAGE : STANDARD_POSTAGE;
    }

    Collection<Shipment> shipments() {
        return shipments.values();
    }

    long takings() {
        return takings;
    }

    @Override
    public String toString() {
        return List.of(shipments, shelves, trackingCache, hubLoad, takings).toString();
    }
}
