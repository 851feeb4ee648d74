package acme;

public final class ReservationAdapter implements ReservationSpec.Adapter {
    private final Store store = new Store();

    @Override
    public void init(ReservationSpec.State initial) {}

    @Override
    public void reserve(String user) {
        store.reserve(user);
    }

    @Override
    public void cancel(long id) {
        store.cancel(id);
    }

    @Override
    public void observe(ReservationSpec.Check check) {
        check.lastStatus(store.status).reservations(store.held);
    }
}
