package com.example.cache;

import com.example.cache.CacheSpec.Option;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs a cache's readers and writers on real threads, in the order that a trace gives. The database pauses them. */
public class CacheAdapter implements CacheSpec.Adapter, Database {
    private static final Option<Long> NONE = new Option.None<>();

    private final Map<Long, SteppedThread> readers = new HashMap<>();
    private final Map<Long, SteppedThread> writers = new HashMap<>();
    private final AtomicLong database = new AtomicLong();
    private Cache cache;

    /** What a read returned during the last step, and where the spec has that value. */
    private volatile Option<Long> result = NONE;

    private Function<CacheSpec.State, Option<Long>> expectedResult = _ -> NONE;

    /** {@code -Dvariant=unfixed} holds the plain cache to the design with leases, to show a failure. */
    @Override
    public void configure(CacheSpec.Constants constants) {
        boolean usesLeases = constants.LEASES() && !"unfixed".equals(System.getProperty("variant"));
        cache = usesLeases ? new LeasedCache(this) : new PlainCache(this);
    }

    @Override
    public void init(CacheSpec.State initial) {}

    @Override
    public long load() {
        SteppedThread.pause();
        long value = database.get();
        SteppedThread.pause();
        return value;
    }

    @Override
    public void increment() {
        database.incrementAndGet();
        SteppedThread.pause();
    }

    @Override
    public void look(long reader) throws InterruptedException {
        readers.put(reader, new SteppedThread(() -> result = new Option.Some<>(cache.read())));
        stepThread(readers.get(reader), CacheSpec.State::entry);
    }

    @Override
    public void load(long reader) throws InterruptedException {
        stepThread(readers.get(reader), _ -> NONE);
    }

    @Override
    public void fill(long reader) throws InterruptedException {
        stepThread(readers.get(reader), state -> state.slots().get(reader));
    }

    @Override
    public void update(long writer) throws InterruptedException {
        writers.put(writer, new SteppedThread(cache::write));
        stepThread(writers.get(writer), _ -> NONE);
    }

    @Override
    public void delete(long writer) throws InterruptedException {
        stepThread(writers.get(writer), _ -> NONE);
    }

    private void stepThread(SteppedThread thread, Function<CacheSpec.State, Option<Long>> expected)
            throws InterruptedException {
        result = NONE;
        expectedResult = expected;
        thread.step();
    }

    @Override
    public void observe(CacheSpec.Check check) {
        OptionalLong entry = cache.entry();
        check.database(database.get())
                .entry(entry.isPresent() ? new Option.Some<>(entry.getAsLong()) : NONE)
                .that("result of read", expectedResult, result);
    }

    @Override
    public void close() throws InterruptedException {
        for (SteppedThread thread : Stream.concat(readers.values().stream(), writers.values().stream())
                .toList()) {
            thread.abandon();
        }
    }
}
