package acme;

import java.util.List;

/** Drives an auction with the named bug, or a correct one for the empty name. It sees only the public feed. */
public class AuctionAdapter implements AuctionSpec.Adapter {
    private static final long RESERVE = 30;
    private static final long LOW_RESERVE = 20;

    public record View(List<AuctionSpec.Event> feed, boolean refused) {}

    private final AuctionHouse house;
    private boolean refused;

    public AuctionAdapter() {
        this(System.getProperty("bug", ""));
    }

    public AuctionAdapter(String bug) {
        house = new AuctionHouse(bug, RESERVE);
    }

    @Override
    public void init(AuctionSpec.State initial) {}

    @Override
    public void bid(String bidder, long limit) {
        refused = !house.bid(bidder, limit);
    }

    @Override
    public void retract(String bidder) {
        refused = !house.retract(bidder);
    }

    @Override
    public void lowerReserve() {
        refused = !house.lowerReserve(LOW_RESERVE);
    }

    @Override
    public void relist() {
        refused = !house.relist();
    }

    @Override
    public void tick() {
        house.tick();
        refused = false;
    }

    public View view() {
        return new View(house.notices().stream().map(AuctionAdapter::event).toList(), refused);
    }

    private static AuctionSpec.Event event(AuctionHouse.Notice notice) {
        AuctionSpec.Kind kind = switch (notice.topic()) {
            case LEADER -> AuctionSpec.Kind.Leading;
            case NO_BIDS -> AuctionSpec.Kind.NoBids;
            case RETRACTION -> AuctionSpec.Kind.Retracted;
            case EXTENSION -> AuctionSpec.Kind.Extended;
            case RESERVE_LOWERED -> AuctionSpec.Kind.ReserveLowered;
            case SALE -> AuctionSpec.Kind.Sold;
            case NO_SALE -> AuctionSpec.Kind.Unsold;
            case RELISTING -> AuctionSpec.Kind.Relisted;
        };
        return new AuctionSpec.Event(kind, notice.bidder(), notice.amount());
    }

    @Override
    public void observe(AuctionSpec.Check check) {
        View view = view();
        check.feed(view.feed()).refused(view.refused());
    }

    @Override
    public String toString() {
        return refused + " " + house;
    }
}
