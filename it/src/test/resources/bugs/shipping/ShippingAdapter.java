package acme;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Drives a parcel network with the named bug, or a correct one for the empty name. */
public class ShippingAdapter implements ShippingSpec.Adapter {
    private static final ShippingSpec.Tracking NO_TRACKING = new ShippingSpec.Tracking("", 0, false);

    private final ParcelNetwork network;
    private ShippingSpec.Response response = plain(ParcelNetwork.OK);

    public ShippingAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ShippingAdapter(String bug) {
        network = new ParcelNetwork(bug);
    }

    @Override
    public void init(ShippingSpec.State initial) {}

    @Override
    public void book(long id, String branch, boolean express) {
        response = plain(network.book(id, branch, express));
    }

    @Override
    public void cancel(long id) {
        response = plain(network.cancel(id));
    }

    @Override
    public void advance(long id) {
        response = plain(network.advance(id));
    }

    @Override
    public void attempt(long id, boolean atHome) {
        response = plain(network.attempt(id, atHome));
    }

    @Override
    public void redirect(long id, String branch) {
        response = plain(network.redirect(id, branch));
    }

    @Override
    public void requestReturn(long id) {
        response = plain(network.requestReturn(id));
    }

    @Override
    public void reship(long id) {
        response = plain(network.reship(id));
    }

    @Override
    public void track(long id) {
        ParcelNetwork.Position position = network.track(id);
        ShippingSpec.Tracking tracking =
                new ShippingSpec.Tracking(position.site(), position.stopsLeft(), position.returning());
        response = new ShippingSpec.Response(ParcelNetwork.OK, tracking, Set.of());
    }

    @Override
    public void manifest(String site) {
        response = new ShippingSpec.Response(ParcelNetwork.OK, NO_TRACKING, network.manifest(site));
    }

    private static ShippingSpec.Response plain(String error) {
        return new ShippingSpec.Response(error, NO_TRACKING, Set.of());
    }

    public ShippingSpec.State view() {
        Map<Long, ShippingSpec.Parcel> parcels = new HashMap<>();
        for (ParcelNetwork.Shipment shipment : network.shipments()) {
            parcels.put(shipment.id, parcel(shipment));
        }
        return new ShippingSpec.State(new ShippingSpec.Network(parcels, network.takings()), response);
    }

    private static ShippingSpec.Parcel parcel(ParcelNetwork.Shipment shipment) {
        return new ShippingSpec.Parcel(
                stage(shipment.status), shipment.branch, shipment.express, shipment.remaining(), shipment.misses);
    }

    private static ShippingSpec.Stage stage(ParcelNetwork.Status status) {
        return switch (status) {
            case OUTBOUND -> ShippingSpec.Stage.Outbound;
            case DELIVERED -> ShippingSpec.Stage.Delivered;
            case RETURNING -> ShippingSpec.Stage.Returning;
            case RETURNED -> ShippingSpec.Stage.Returned;
        };
    }

    @Override
    public void observe(ShippingSpec.Check check) {
        ShippingSpec.State state = view();
        check.network(state.network()).response(state.response());
    }

    @Override
    public String toString() {
        return response + " " + network;
    }
}
