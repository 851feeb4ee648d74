package acme;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stock, orders, backorders and returns. */
final class Warehouse {
    private static final int MAX_ORDERS = 3;
    private static final long MAX_BACKLOG = 4;

    enum Outcome {
        OK,
        BACKORDERED,
        TOO_MANY_ORDERS,
        BACKLOG_FULL,
        NOT_FOUND,
        TOO_MUCH,
        NOTHING_TO_DO,
        STILL_OPEN
    }

    static final class Bin {
        final Deque<Line> queue = new ArrayDeque<>();
        /** The returned units that await inspection, by order. */
        private final Map<Long, Long> toInspect = new TreeMap<>();

        long onHand;
        long allocated;
        long backlog;
        long quarantined;

        long free() {
            return onHand - allocated;
        }

        @Override
        public String toString() {
            return List.of(onHand, allocated, backlog, quarantined, queue, toInspect)
                    .toString();
        }
    }

    static final class Line {
        final long id;
        final String sku;
        final Deque<Long> parcels = new ArrayDeque<>();
        long missing;
        long allocated;
        long returned;

        Line(long id, String sku) {
            this.id = id;
            this.sku = sku;
        }

        long shipped() {
            return parcels.stream().mapToLong(Long::longValue).sum();
        }

        boolean isOpen() {
            return missing > 0 || allocated > 0;
        }

        @Override
        public String toString() {
            return List.of(id, sku, missing, allocated, returned, parcels).toString();
        }
    }

    private final String bug;
    private final Map<String, Bin> bins = new TreeMap<>();
    private final Map<Long, Line> lines = new TreeMap<>();
    /** The units that billing has credited, by order. */
    private final Map<Long, Long> credits = new TreeMap<>();

    Warehouse(String bug, List<String> skus) {
        this.bug = bug;
        skus.forEach(sku -> bins.put(sku, new Bin()));
    }

    Outcome receive(String sku, long units) {
        Bin bin = bins.get(sku);
        bin.onHand += units;
        serveQueue(bin);
        return Outcome.OK;
    }

    Outcome writeOff(String sku, long units) {
        Bin bin = bins.get(sku);
        if (units > (bug.equals("write-off-takes-reserved") ? bin.onHand : bin.free())) {
            return Outcome.TOO_MUCH;
        }
        bin.onHand -= units;
        return Outcome.OK;
    }

    Outcome place(String sku, long units) {
        if (lines.size() == MAX_ORDERS) {
            return Outcome.TOO_MANY_ORDERS;
        }
        Bin bin = bins.get(sku);
        long missing = Math.max(0, units - bin.free());
        long backlog = bin.backlog + missing;
        if (bug.equals("backlog-limit-exclusive") ? backlog >= MAX_BACKLOG : backlog > MAX_BACKLOG) {
            return Outcome.BACKLOG_FULL;
        }
        long id = 1;
        while (lines.containsKey(id)) {
            id++;
        }
        Line line = new Line(id, sku);
        line.missing = missing;
        line.allocated = units - missing;
        lines.put(id, line);
        bin.allocated += line.allocated;
        if (missing == 0) {
            return Outcome.OK;
        }
        bin.backlog = backlog;
        bin.queue.addLast(line);
        return Outcome.BACKORDERED;
    }

    Outcome ship(long id, long units) {
        Line line = lines.get(id);
        if (line == null) {
            return Outcome.NOT_FOUND;
        }
        if (units > line.allocated) {
            return Outcome.TOO_MUCH;
        }
        Bin bin = bins.get(line.sku);
        bin.onHand -= units;
        bin.allocated -= units;
        line.allocated -= units;
        line.parcels.addLast(units);
        return Outcome.OK;
    }

    Outcome cancel(long id) {
        Line line = lines.get(id);
        if (line == null) {
            return Outcome.NOT_FOUND;
        }
        if (!line.isOpen()) {
            return Outcome.NOTHING_TO_DO;
        }
        Bin bin = bins.get(line.sku);
        bin.allocated -= bug.equals("cancel-frees-shipped") ? line.allocated + line.shipped() : line.allocated;
        bin.backlog -= line.missing;
        bin.queue.remove(line);
        line.allocated = 0;
        line.missing = 0;
        if (line.parcels.isEmpty()) {
            lines.remove(id);
        }
        if (!bug.equals("cancel-skips-backorders")) {
            serveQueue(bin);
        }
        return Outcome.OK;
    }

    Outcome takeBack(long id, long units) {
        Line line = lines.get(id);
        if (line == null) {
            return Outcome.NOT_FOUND;
        }
        long sent = bug.equals("return-sees-last-parcel") && !line.parcels.isEmpty()
                ? line.parcels.getLast()
                : line.shipped();
        if (units > sent - credits.getOrDefault(id, 0L)) {
            return Outcome.TOO_MUCH;
        }
        credits.merge(id, units, Long::sum);
        line.returned += units;
        Bin bin = bins.get(line.sku);
        bin.quarantined += units;
        if (bug.equals("second-return-overwrites")) {
            bin.toInspect.put(id, units);
        } else {
            bin.toInspect.merge(id, units, Long::sum);
        }
        return Outcome.OK;
    }

    Outcome inspect(String sku) {
        Bin bin = bins.get(sku);
        if (bin.quarantined == 0) {
            return Outcome.NOTHING_TO_DO;
        }
        for (long units : bin.toInspect.values()) {
            bin.onHand += units;
        }
        bin.quarantined = 0;
        if (!bug.equals("returns-shelved-twice")) {
            bin.toInspect.clear();
        }
        if (!bug.equals("inspection-skips-backorders")) {
            serveQueue(bin);
        }
        return Outcome.OK;
    }

    Outcome archive(long id) {
        Line line = lines.get(id);
        if (line == null) {
            return Outcome.NOT_FOUND;
        }
        if (line.isOpen()) {
            return Outcome.STILL_OPEN;
        }
        lines.remove(id);
        if (!bug.equals("credit-survives-archive")) {
            credits.remove(id);
        }
        if (bug.equals("archive-drops-returns")) {
            bins.get(line.sku).toInspect.remove(id);
        }
        return Outcome.OK;
    }

    private void serveQueue(Bin bin) {
        while (bin.free() > 0 && !bin.queue.isEmpty()) {
            Line line = bin.queue.getFirst();
            long units = Math.min(bin.free(), line.missing);
            line.missing -= units;
            line.allocated += units;
            bin.allocated += units;
            if (line.missing == 0 || !bug.equals("backlog-stale-after-partial-fill")) {
                bin.backlog -= units;
            }
            if (line.missing == 0) {
                bin.queue.removeFirst();
            }
            if (bug.equals("first-backorder-only")) {
                break;
            }
        }
    }

    Map<String, Bin> bins() {
        return bins;
    }

    Collection<Line> lines() {
        return lines.values();
    }

    @Override
    public String toString() {
        return List.of(bins, lines, credits).toString();
    }
}
