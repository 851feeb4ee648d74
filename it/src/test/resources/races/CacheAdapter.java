package acme;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jetbrains.lincheck.datastructures.LongGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The service, its adapter and its Lincheck operations. The system property {@code variant} enables a race. */
@Param(name = "key", gen = LongGen.class, conf = "0:2")
@Param(name = "value", gen = LongGen.class, conf = "1:3")
public class CacheAdapter implements CacheSpec.Adapter {
    private static final boolean STALE_FILL = "staleFill".equals(System.getProperty("variant"));
    private static final boolean EARLY_EVICTION = "earlyEviction".equals(System.getProperty("variant"));
    private static final boolean LATE_COUNT = "lateCount".equals(System.getProperty("variant"));

    private final long[] store = new long[3];
    private final Map<Long, Long> cache = new ConcurrentHashMap<>();
    private final AtomicLong keyCount = new AtomicLong();

    @Override
    public void init(CacheSpec.State initial) {}

    @Override
    @Operation
    public long read(@Param(name = "key") long key) {
        Long cached = cache.get(key);
        if (cached != null) {
            return cached;
        }
        long value;
        synchronized (this) {
            value = store[(int) key];
            if (!STALE_FILL) {
                cache.put(key, value);
                return value;
            }
        }
        cache.put(key, value);
        return value;
    }

    @Override
    @Operation
    public void write(@Param(name = "key") long key, @Param(name = "value") long value) {
        replaceValue(key, value);
    }

    @Override
    @Operation
    public long remove(@Param(name = "key") long key) {
        return replaceValue(key, 0);
    }

    @Override
    @Operation
    public synchronized long countKeys() {
        return keyCount.get();
    }

    @Override
    public void observe(CacheSpec.Check check) {
        check.values(Map.of(0L, read(0), 1L, read(1), 2L, read(2)));
    }

    private long replaceValue(long key, long value) {
        if (EARLY_EVICTION) {
            cache.remove(key);
        }
        long previous;
        synchronized (this) {
            if (!EARLY_EVICTION) {
                cache.remove(key);
            }
            previous = store[(int) key];
            store[(int) key] = value;
            if (!LATE_COUNT) {
                keyCount.addAndGet(Long.signum(value) - Long.signum(previous));
                return previous;
            }
        }
        keyCount.addAndGet(Long.signum(value) - Long.signum(previous));
        return previous;
    }
}
