package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a box office with the named bug, or a correct one for the empty name. */
public class TicketsAdapter implements TicketsSpec.Adapter {
    private static final List<Long> SEATS = List.of(1L, 2L, 3L);
    private static final List<String> CUSTOMERS = List.of("ann", "bob");

    private final BoxOffice office;
    private BoxOffice.Outcome last = BoxOffice.Outcome.OK;

    public TicketsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public TicketsAdapter(String bug) {
        office = new BoxOffice(bug);
    }

    @Override
    public void init(TicketsSpec.State initial) {}

    @Override
    public void hold(String customer, long seat) {
        last = office.hold(customer, seat);
    }

    @Override
    public void release(String customer, long seat) {
        last = office.release(customer, seat);
    }

    @Override
    public void checkout(String customer) {
        last = office.checkout(customer);
    }

    @Override
    public void refund(String customer, long seat) {
        last = office.refund(customer, seat);
    }

    @Override
    public void offer(String customer, long seat, String recipient) {
        last = office.offer(customer, seat, recipient);
    }

    @Override
    public void accept(String customer, long seat) {
        last = office.accept(customer, seat);
    }

    @Override
    public void tick() {
        last = office.tick();
    }

    public TicketsSpec.State view() {
        Map<Long, TicketsSpec.Seat> seats = new HashMap<>();
        for (long seat : SEATS) {
            seats.put(seat, seat(seat));
        }
        Map<String, Long> spent = new HashMap<>();
        for (String customer : CUSTOMERS) {
            spent.put(customer, office.spentBy(customer));
        }
        return new TicketsSpec.State(office.now(), seats, spent, result());
    }

    private TicketsSpec.Seat seat(long seat) {
        BoxOffice.Ticket ticket = office.ticketFor(seat);
        if (ticket != null) {
            return new TicketsSpec.Seat(
                    TicketsSpec.Status.Sold,
                    ticket.holder(),
                    0,
                    ticket.payer(),
                    ticket.price(),
                    office.offeredTo(seat));
        }
        BoxOffice.Hold hold = office.holdOn(seat);
        if (hold != null) {
            return new TicketsSpec.Seat(TicketsSpec.Status.Held, hold.customer(), hold.deadline(), "", 0, "");
        }
        return new TicketsSpec.Seat(TicketsSpec.Status.Free, "", 0, "", 0, "");
    }

    private TicketsSpec.Result result() {
        return switch (last) {
            case OK -> TicketsSpec.Result.Ok;
            case TAKEN -> TicketsSpec.Result.Taken;
            case OVER_LIMIT -> TicketsSpec.Result.OverLimit;
            case NOT_YOURS -> TicketsSpec.Result.NotYours;
            case EMPTY_CART -> TicketsSpec.Result.EmptyCart;
            case NO_OFFER -> TicketsSpec.Result.NoOffer;
            case NOT_TRANSFERABLE -> TicketsSpec.Result.NotTransferable;
        };
    }

    @Override
    public void observe(TicketsSpec.Check check) {
        TicketsSpec.State state = view();
        check.now(state.now()).seats(state.seats()).spent(state.spent()).result(state.result());
    }

    @Override
    public String toString() {
        return last + " " + office;
    }
}
