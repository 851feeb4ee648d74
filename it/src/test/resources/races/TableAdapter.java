package acme;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class TableAdapter implements TableSpec.Adapter {
    private final Map<Long, Long> map = new ConcurrentHashMap<>();

    @Override
    public void init(TableSpec.State initial) {}

    @Override
    public long read(long key) {
        return toReply(map.get(key));
    }

    @Override
    public long write(long key, long value) {
        return toReply(map.put(key, value));
    }

    @Override
    public long writeIfAbsent(long key, long value) {
        return toReply(map.putIfAbsent(key, value));
    }

    @Override
    public long add(long key, long value) {
        return toReply(map.merge(key, value, Long::sum));
    }

    @Override
    public long remove(long key) {
        return toReply(map.remove(key));
    }

    @Override
    public void observe(TableSpec.Check check) {
        check.entries(map);
    }

    private static long toReply(Long item) {
        return item == null ? 0 : item;
    }
}
