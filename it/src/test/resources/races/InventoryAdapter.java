package acme;

import java.util.Map;
import org.jetbrains.lincheck.datastructures.LongGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The service, its adapter and its Lincheck operations. The system property {@code variant} enables a race. */
@Param(name = "sku", gen = LongGen.class, conf = "0:1")
@Param(name = "count", gen = LongGen.class, conf = "1:3")
public class InventoryAdapter implements InventorySpec.Adapter {
    private static final boolean OVERSELL = "oversell".equals(System.getProperty("variant"));
    private static final boolean LOST_RESTOCK = "lostRestock".equals(System.getProperty("variant"));
    private static final boolean SPLIT_SHIPMENT = "splitShipment".equals(System.getProperty("variant"));

    private final long[] stock = new long[2];
    private final long[] reserved = new long[2];

    @Override
    public void init(InventorySpec.State initial) {}

    @Override
    @Operation
    public void restock(@Param(name = "sku") long sku, @Param(name = "count") long count) {
        if (LOST_RESTOCK) {
            stock[(int) sku] += count;
        } else {
            add(stock, sku, count);
        }
    }

    @Override
    @Operation
    public long reserve(@Param(name = "sku") long sku, @Param(name = "count") long count) {
        if (OVERSELL) {
            return reserveUnlocked(sku, count);
        }
        synchronized (this) {
            return reserveUnlocked(sku, count);
        }
    }

    @Override
    @Operation
    public long ship(@Param(name = "sku") long sku, @Param(name = "count") long count) {
        synchronized (this) {
            if (reserved[(int) sku] < count) {
                return 0;
            }
            add(reserved, sku, -count);
            if (!SPLIT_SHIPMENT) {
                add(stock, sku, -count);
                return 1;
            }
        }
        add(stock, sku, -count);
        return 1;
    }

    @Override
    @Operation
    public synchronized long countAvailable(@Param(name = "sku") long sku) {
        return stock[(int) sku] - reserved[(int) sku];
    }

    @Override
    public void observe(InventorySpec.Check check) {
        check.stock(Map.of(0L, stock[0], 1L, stock[1])).reserved(Map.of(0L, reserved[0], 1L, reserved[1]));
    }

    private long reserveUnlocked(long sku, long count) {
        if (countAvailable(sku) < count) {
            return 0;
        }
        add(reserved, sku, count);
        return 1;
    }

    private synchronized void add(long[] counts, long sku, long delta) {
        counts[(int) sku] += delta;
    }
}
