package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Drives a rental service with the named bug, or a correct one for the empty name. */
public class ScootersAdapter implements ScootersSpec.Adapter {
    private static final List<Long> SCOOTERS = List.of(1L, 2L);
    private static final List<String> RIDERS = List.of("ann", "bob");
    private static final ScootersSpec.Reply DONE = new ScootersSpec.Reply.Done();

    private final RentalService service;
    private ScootersSpec.Reply reply = DONE;

    public ScootersAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ScootersAdapter(String bug) {
        service = new RentalService(bug, SCOOTERS);
    }

    @Override
    public void init(ScootersSpec.State initial) {}

    @Override
    public void unlock(String rider, long scooter) {
        command(() -> service.unlock(rider, scooter));
    }

    @Override
    public void setPaused(String rider, boolean paused) {
        command(paused ? () -> service.pause(rider) : () -> service.resume(rider));
    }

    @Override
    public void endRide(String rider, ScootersSpec.Spot spot) {
        call(() -> {
            RentalService.Invoice invoice = service.endRide(rider, spot == ScootersSpec.Spot.Dock);
            return new ScootersSpec.Reply.Billed(new ScootersSpec.Receipt(invoice.passMinutes(), invoice.total()));
        });
    }

    @Override
    public void tick() {
        command(service::tick);
    }

    @Override
    public void swapBattery(long scooter) {
        command(() -> service.swapBattery(scooter));
    }

    @Override
    public void buyPass(String rider) {
        command(() -> service.buyPass(rider));
    }

    @Override
    public void settle(String rider) {
        command(() -> service.settle(rider));
    }

    @Override
    public void nearby() {
        call(() -> new ScootersSpec.Reply.Listed(new TreeSet<>(service.nearby())));
    }

    private void command(Runnable request) {
        call(() -> {
            request.run();
            return DONE;
        });
    }

    private void call(Supplier<ScootersSpec.Reply> request) {
        try {
            reply = request.get();
        } catch (RentalService.RefusedException e) {
            reply = new ScootersSpec.Reply.Refused(e.getMessage());
        }
    }

    public ScootersSpec.State view() {
        Map<Long, ScootersSpec.Scooter> fleet = new HashMap<>();
        for (long id : SCOOTERS) {
            fleet.put(id, new ScootersSpec.Scooter(service.battery(id), service.isDocked(id)));
        }
        long now = service.now();
        Set<ScootersSpec.Ride> rides = new HashSet<>();
        for (RentalService.Rental rental : service.rentals()) {
            rides.add(new ScootersSpec.Ride(
                    rental.rider, rental.scooter, rental.pausedAt != null, rental.moved(now), rental.waited(now)));
        }
        Map<String, ScootersSpec.Account> accounts = new HashMap<>();
        for (String rider : RIDERS) {
            accounts.put(rider, new ScootersSpec.Account(service.debt(rider), service.passMinutes(rider)));
        }
        return new ScootersSpec.State(fleet, rides, accounts, reply);
    }

    @Override
    public void observe(ScootersSpec.Check check) {
        ScootersSpec.State state = view();
        check.fleet(state.fleet())
                .rides(state.rides())
                .accounts(state.accounts())
                .reply(state.reply());
    }

    @Override
    public String toString() {
        return reply + " " + service;
    }
}
