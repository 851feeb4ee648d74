package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a warehouse with the named bug, or a correct one for the empty name. */
public class WarehouseAdapter implements WarehouseSpec.Adapter {
    private final Warehouse warehouse;
    private Warehouse.Outcome last = Warehouse.Outcome.OK;

    public WarehouseAdapter() {
        this(System.getProperty("bug", ""));
    }

    public WarehouseAdapter(String bug) {
        warehouse = new Warehouse(bug, List.of("bolt", "nut"));
    }

    @Override
    public void init(WarehouseSpec.State initial) {}

    @Override
    public void restock(String sku, long quantity) {
        last = warehouse.receive(sku, quantity);
    }

    @Override
    public void writeOff(String sku, long quantity) {
        last = warehouse.writeOff(sku, quantity);
    }

    @Override
    public void order(String sku, long quantity) {
        last = warehouse.place(sku, quantity);
    }

    @Override
    public void ship(long id, long quantity) {
        last = warehouse.ship(id, quantity);
    }

    @Override
    public void cancel(long id) {
        last = warehouse.cancel(id);
    }

    @Override
    public void takeBack(long id, long quantity) {
        last = warehouse.takeBack(id, quantity);
    }

    @Override
    public void inspect(String sku) {
        last = warehouse.inspect(sku);
    }

    @Override
    public void archive(long id) {
        last = warehouse.archive(id);
    }

    public WarehouseSpec.State view() {
        Map<String, WarehouseSpec.Stock> stock = new HashMap<>();
        Map<String, List<Long>> backorders = new HashMap<>();
        warehouse.bins().forEach((sku, bin) -> {
            stock.put(sku, new WarehouseSpec.Stock(bin.onHand, bin.free(), bin.quarantined));
            backorders.put(sku, bin.queue.stream().map(line -> line.id).toList());
        });
        Map<Long, WarehouseSpec.Order> orders = new HashMap<>();
        warehouse
                .lines()
                .forEach(line -> orders.put(
                        line.id,
                        new WarehouseSpec.Order(
                                line.sku, line.missing, line.allocated, line.shipped(), line.returned)));
        return new WarehouseSpec.State(stock, orders, backorders, result());
    }

    private WarehouseSpec.Result result() {
        return switch (last) {
            case OK -> WarehouseSpec.Result.Ok;
            case BACKORDERED -> WarehouseSpec.Result.Backordered;
            case TOO_MANY_ORDERS -> WarehouseSpec.Result.TooManyOrders;
            case BACKLOG_FULL -> WarehouseSpec.Result.BacklogFull;
            case NOT_FOUND -> WarehouseSpec.Result.NotFound;
            case TOO_MUCH -> WarehouseSpec.Result.TooMuch;
            case NOTHING_TO_DO -> WarehouseSpec.Result.NothingToDo;
            case STILL_OPEN -> WarehouseSpec.Result.StillOpen;
        };
    }

    @Override
    public void observe(WarehouseSpec.Check check) {
        WarehouseSpec.State state = view();
        check.stock(state.stock())
                .orders(state.orders())
                .backorders(state.backorders())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + warehouse;
    }
}
