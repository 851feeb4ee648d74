package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A matching engine for one stock, with price levels, holds on funds and settlement at the close. */
final class MatchingEngine {
    private static final int MAX_OPEN_ORDERS = 2;

    enum Outcome {
        OK,
        NO_FUNDS,
        TOO_MANY_ORDERS,
        NOT_FOUND,
        NOT_OWNER
    }

    static final class Order {
        final long id;
        final String trader;
        final boolean buy;
        long price;
        long quantity;
        long filled;
        boolean cancelled;

        Order(long id, String trader, boolean buy, long price, long quantity) {
            this.id = id;
            this.trader = trader;
            this.buy = buy;
            this.price = price;
            this.quantity = quantity;
        }

        long remaining() {
            return quantity - filled;
        }

        @Override
        public String toString() {
            return List.of(id, trader, buy, price, quantity, filled, cancelled).toString();
        }
    }

    static final class Wallet {
        long cash;
        long shares;
        long unsettled;
        long heldCash;
        long heldShares;
        int openOrders;

        long free(boolean buy) {
            return buy ? cash - heldCash : shares - heldShares;
        }

        /** A negative quantity releases. */
        void hold(boolean buy, long price, long quantity) {
            if (buy) {
                heldCash += price * quantity;
            } else {
                heldShares += quantity;
            }
        }

        @Override
        public String toString() {
            return List.of(cash, shares, unsettled, heldCash, heldShares, openOrders)
                    .toString();
        }
    }

    /** Cancelled orders stay in the queue until they reach its head, so that a cancel needs no scan. */
    private static final class Level {
        final Deque<Order> queue = new ArrayDeque<>();
        int live;

        @Override
        public String toString() {
            return live + ":" + queue;
        }
    }

    private final String bug;
    private final Map<String, Wallet> wallets = new TreeMap<>();
    private final Map<Long, Order> byId = new TreeMap<>();
    private final NavigableMap<Long, Level> bids = new TreeMap<>(Comparator.reverseOrder());
    private final NavigableMap<Long, Level> asks = new TreeMap<>();

    MatchingEngine(String bug, List<String> traders) {
        this.bug = bug;
        traders.forEach(trader -> wallets.put(trader, new Wallet()));
    }

    Outcome deposit(String trader, long cash, long shares) {
        Wallet wallet = wallets.get(trader);
        wallet.cash += cash;
        wallet.shares += shares;
        return Outcome.OK;
    }

    Outcome withdraw(String trader) {
        Wallet wallet = wallets.get(trader);
        long amount = bug.equals("withdrawal-ignores-holds") ? wallet.cash : wallet.free(true);
        if (amount <= 0) {
            return Outcome.NO_FUNDS;
        }
        wallet.cash -= amount;
        return Outcome.OK;
    }

    Outcome place(String trader, boolean buy, long price, long quantity) {
        Wallet wallet = wallets.get(trader);
        if (wallet.openOrders >= MAX_OPEN_ORDERS) {
            return Outcome.TOO_MANY_ORDERS;
        }
        long needed = cost(buy, price, quantity);
        if (bug.equals("exact-funds-refused") ? needed >= wallet.free(buy) : needed > wallet.free(buy)) {
            return Outcome.NO_FUNDS;
        }
        Order order = new Order(lowestFreeId(), trader, buy, price, quantity);
        wallet.hold(buy, price, quantity);
        match(order);
        if (order.remaining() > 0) {
            byId.put(order.id, order);
            wallet.openOrders++;
            link(order);
        }
        return Outcome.OK;
    }

    Outcome amend(String trader, long id, long price, long open) {
        Outcome outcome = checkOwner(trader, id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Order order = byId.get(id);
        Wallet wallet = wallets.get(trader);
        long returned = bug.equals("amend-needs-funds-twice") ? 0 : cost(order.buy, order.price, order.remaining());
        if (cost(order.buy, price, open) > wallet.free(order.buy) + returned) {
            return Outcome.NO_FUNDS;
        }
        long before = bug.equals("top-up-keeps-priority") ? order.quantity : order.remaining();
        boolean keepsPlace = price == order.price && open <= before;
        wallet.hold(order.buy, order.price, -order.remaining());
        wallet.hold(order.buy, price, open);
        order.quantity = order.filled + open;
        if (keepsPlace) {
            return Outcome.OK;
        }
        side(order.buy).get(order.price).queue.remove(order);
        leaveLevel(order);
        order.price = price;
        match(order);
        if (order.remaining() > 0) {
            link(order);
        } else {
            byId.remove(id);
            if (!bug.equals("filled-amendment-leaks-slot")) {
                wallet.openOrders--;
            }
        }
        return Outcome.OK;
    }

    Outcome cancel(String trader, long id) {
        Outcome outcome = checkOwner(trader, id);
        if (outcome != Outcome.OK && !(bug.equals("anyone-cancels") && outcome == Outcome.NOT_OWNER)) {
            return outcome;
        }
        pull(byId.get(id));
        return Outcome.OK;
    }

    Outcome closeDay() {
        bids.clear();
        asks.clear();
        byId.clear();
        for (Wallet wallet : wallets.values()) {
            wallet.cash += wallet.unsettled;
            wallet.unsettled = 0;
            wallet.openOrders = 0;
            wallet.heldCash = 0;
            if (!bug.equals("close-keeps-share-holds")) {
                wallet.heldShares = 0;
            }
        }
        return Outcome.OK;
    }

    private void match(Order taker) {
        NavigableMap<Long, Level> other = side(!taker.buy);
        while (taker.remaining() > 0 && !other.isEmpty()) {
            long best = other.firstKey();
            if (taker.buy ? best > taker.price : best < taker.price) {
                return;
            }
            Deque<Order> queue = other.get(best).queue;
            Order maker = head(queue);
            if (maker.trader.equals(taker.trader)) {
                queue.removeFirst();
                pull(maker);
                continue;
            }
            fill(taker, maker);
            if (maker.remaining() == 0) {
                queue.removeFirst();
                retire(maker);
            } else if (bug.equals("partial-fill-loses-priority")) {
                queue.addLast(queue.removeFirst());
            }
        }
    }

    private Order head(Deque<Order> queue) {
        while (queue.getFirst().cancelled) {
            queue.removeFirst();
            if (bug.equals("only-one-cancelled-order-skipped")) {
                break;
            }
        }
        return queue.getFirst();
    }

    private void fill(Order taker, Order maker) {
        long quantity = Math.min(taker.remaining(), maker.remaining());
        long price = bug.equals("trade-at-takers-price") ? taker.price : maker.price;
        Order bid = taker.buy ? taker : maker;
        Order ask = taker.buy ? maker : taker;
        Wallet buyer = wallets.get(bid.trader);
        Wallet seller = wallets.get(ask.trader);
        // The hold was taken at the bid's limit, which may be above the price of the trade.
        buyer.hold(true, bug.equals("price-improvement-stays-held") ? price : bid.price, -quantity);
        buyer.cash -= price * quantity;
        buyer.shares += quantity;
        seller.hold(false, price, -quantity);
        seller.shares -= quantity;
        seller.unsettled += price * quantity;
        taker.filled += quantity;
        maker.filled += quantity;
    }

    private void pull(Order order) {
        long released = bug.equals("cancel-releases-filled-part") ? order.quantity : order.remaining();
        wallets.get(order.trader).hold(order.buy, order.price, -released);
        order.cancelled = true;
        retire(order);
    }

    private void retire(Order order) {
        if (byId.remove(order.id, order)) {
            wallets.get(order.trader).openOrders--;
            leaveLevel(order);
        }
    }

    private void link(Order order) {
        Level level = side(order.buy).computeIfAbsent(order.price, price -> new Level());
        level.queue.addLast(order);
        level.live++;
    }

    private void leaveLevel(Order order) {
        side(order.buy).computeIfPresent(order.price, (price, level) -> --level.live == 0 ? null : level);
    }

    private Outcome checkOwner(String trader, long id) {
        Order order = byId.get(id);
        if (order == null) {
            return Outcome.NOT_FOUND;
        }
        return order.trader.equals(trader) ? Outcome.OK : Outcome.NOT_OWNER;
    }

    private long lowestFreeId() {
        long id = 1;
        while (byId.containsKey(id)) {
            id++;
        }
        return id;
    }

    private static long cost(boolean buy, long price, long quantity) {
        return buy ? price * quantity : quantity;
    }

    private NavigableMap<Long, Level> side(boolean buy) {
        return buy ? bids : asks;
    }

    /** One side's resting orders, next to trade first. */
    List<Order> depth(boolean buy) {
        List<Order> orders = new ArrayList<>();
        for (Level level : side(buy).values()) {
            level.queue.stream().filter(order -> !order.cancelled).forEach(orders::add);
        }
        return orders;
    }

    Map<String, Wallet> wallets() {
        return wallets;
    }

    @Override
    public String toString() {
        return List.of(wallets, byId, bids, asks).toString();
    }
}
