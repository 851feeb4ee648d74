package acme;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sells the seats of one show, with timed holds, refunds and transfers. */
final class BoxOffice {
    private static final long HOLD_TICKS = 2;
    private static final int SEATS_PER_CUSTOMER = 2;
    private static final long EARLY_PRICE = 30;
    private static final long FULL_PRICE = 45;

    enum Outcome {
        OK,
        TAKEN,
        OVER_LIMIT,
        NOT_YOURS,
        EMPTY_CART,
        NO_OFFER,
        NOT_TRANSFERABLE
    }

    record Hold(String customer, long deadline) {}

    record Ticket(String holder, String payer, long price) {}

    private final String bug;
    private final Map<Long, Hold> holds = new TreeMap<>();
    private final Map<Long, Ticket> tickets = new TreeMap<>();
    private final Map<String, Set<Long>> carts = new TreeMap<>();
    private final Map<Long, Set<Long>> expiries = new TreeMap<>();
    private final Map<Long, String> offers = new TreeMap<>();
    private final Set<Long> transferred = new TreeSet<>();
    private final Map<String, Long> ticketCounts = new TreeMap<>();
    private final Map<String, Long> ledger = new TreeMap<>();
    private long now;

    BoxOffice(String bug) {
        this.bug = bug;
    }

    Outcome hold(String customer, long seat) {
        if (holds.containsKey(seat) || tickets.containsKey(seat)) {
            if (bug.equals("repeated-hold-renews") && cart(customer).contains(seat)) {
                dropHold(seat);
                placeHold(customer, seat);
            }
            return Outcome.TAKEN;
        }
        if (atLimit(customer)) {
            return Outcome.OVER_LIMIT;
        }
        placeHold(customer, seat);
        return Outcome.OK;
    }

    Outcome release(String customer, long seat) {
        Hold hold = holds.get(seat);
        if (hold == null || !(hold.customer().equals(customer) || bug.equals("anyone-releases"))) {
            return Outcome.NOT_YOURS;
        }
        dropHold(seat);
        if (bug.equals("timer-survives-release")) {
            link(expiries, hold.deadline(), seat);
        }
        return Outcome.OK;
    }

    Outcome checkout(String customer) {
        List<Long> seats = List.copyOf(cart(customer));
        if (seats.isEmpty()) {
            return Outcome.EMPTY_CART;
        }
        long quoted = currentPrice();
        for (long seat : seats) {
            long price = bug.equals("cart-priced-once") ? quoted : currentPrice();
            dropHold(seat);
            tickets.put(seat, new Ticket(customer, customer, price));
            add(ticketCounts, customer, 1);
            add(ledger, customer, price);
        }
        return Outcome.OK;
    }

    Outcome refund(String customer, long seat) {
        if (!owns(customer, seat)) {
            return Outcome.NOT_YOURS;
        }
        Ticket ticket = tickets.remove(seat);
        long amount = bug.equals("refund-at-current-price") ? currentPrice() : ticket.price();
        add(ledger, bug.equals("refund-goes-to-holder") ? customer : ticket.payer(), -amount);
        add(ticketCounts, customer, -1);
        if (!bug.equals("offer-survives-refund")) {
            offers.remove(seat);
        }
        if (!bug.equals("transfer-mark-survives-refund")) {
            transferred.remove(seat);
        }
        return Outcome.OK;
    }

    Outcome offer(String customer, long seat, String recipient) {
        if (!owns(customer, seat)) {
            return Outcome.NOT_YOURS;
        }
        if (recipient.equals(customer) || transferred.contains(seat)) {
            return Outcome.NOT_TRANSFERABLE;
        }
        offers.put(seat, recipient);
        return Outcome.OK;
    }

    Outcome accept(String customer, long seat) {
        Ticket ticket = tickets.get(seat);
        if (ticket == null || !customer.equals(offers.get(seat))) {
            return Outcome.NO_OFFER;
        }
        if (atLimit(customer) && !bug.equals("transfer-skips-limit")) {
            return Outcome.OVER_LIMIT;
        }
        offers.remove(seat);
        transferred.add(seat);
        tickets.put(seat, new Ticket(customer, ticket.payer(), ticket.price()));
        add(ticketCounts, customer, 1);
        if (!bug.equals("sender-keeps-count")) {
            add(ticketCounts, ticket.holder(), -1);
        }
        return Outcome.OK;
    }

    Outcome tick() {
        now++;
        Set<Long> due = expiries.remove(now);
        for (long seat : due == null ? Set.<Long>of() : due) {
            Hold hold = holds.remove(seat);
            if (hold != null && !bug.equals("expired-seat-stays-in-cart")) {
                unlink(carts, hold.customer(), seat);
            }
        }
        return Outcome.OK;
    }

    private void placeHold(String customer, long seat) {
        Hold hold = new Hold(customer, now + HOLD_TICKS);
        holds.put(seat, hold);
        link(carts, customer, seat);
        if (bug.equals("one-timer-per-tick")) {
            expiries.remove(hold.deadline());
        }
        link(expiries, hold.deadline(), seat);
    }

    private void dropHold(long seat) {
        Hold hold = holds.remove(seat);
        if (hold != null) {
            unlink(carts, hold.customer(), seat);
            unlink(expiries, hold.deadline(), seat);
        }
    }

    private Set<Long> cart(String customer) {
        return carts.getOrDefault(customer, Set.of());
    }

    private boolean owns(String customer, long seat) {
        Ticket ticket = tickets.get(seat);
        return ticket != null && ticket.holder().equals(customer);
    }

    private boolean atLimit(String customer) {
        return cart(customer).size() + ticketCounts.getOrDefault(customer, 0L) >= SEATS_PER_CUSTOMER;
    }

    private long currentPrice() {
        return tickets.isEmpty() ? EARLY_PRICE : FULL_PRICE;
    }

    private static void add(Map<String, Long> totals, String customer, long amount) {
        totals.merge(customer, amount, Long::sum);
        totals.remove(customer, 0L);
    }

    private static <K> void link(Map<K, Set<Long>> index, K key, long seat) {
        index.computeIfAbsent(key, unused -> new TreeSet<>()).add(seat);
    }

    private static <K> void unlink(Map<K, Set<Long>> index, K key, long seat) {
        Set<Long> seats = index.get(key);
        if (seats != null && seats.remove(seat) && seats.isEmpty()) {
            index.remove(key);
        }
    }

    Hold holdOn(long seat) {
        return holds.get(seat);
    }

    Ticket ticketFor(long seat) {
        return tickets.get(seat);
    }

    String offeredTo(long seat) {
        return offers.getOrDefault(seat, "");
    }

    long spentBy(String customer) {
        return ledger.getOrDefault(customer, 0L);
    }

    long now() {
        return now;
    }

    @Override
    public String toString() {
        return List.of(now, holds, tickets, carts, expiries, offers, transferred, ticketCounts, ledger)
                .toString();
    }
}
