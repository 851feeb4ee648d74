package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sells one lot by proxy bidding, with a reserve, retractions and extensions for late bids. */
final class AuctionHouse {
    private static final long OPENING_PRICE = 10;
    private static final long INCREMENT = 5;
    private static final long DURATION = 3;
    private static final long CLOSING_WINDOW = 1;
    private static final int MAX_EXTENSIONS = 2;

    enum Topic {
        LEADER,
        NO_BIDS,
        RETRACTION,
        EXTENSION,
        RESERVE_LOWERED,
        SALE,
        NO_SALE,
        RELISTING
    }

    record Notice(Topic topic, String bidder, long amount) {}

    private record Proxy(String bidder, long max, long sequence) {}

    private final String bug;
    /** Each bidder's standing proxy, best first. */
    private final NavigableSet<Proxy> book;
    /** Each bidder's proxies, latest first. */
    private final Map<String, Deque<Proxy>> byBidder = new TreeMap<>();

    private final Set<String> retracted = new TreeSet<>();
    private final Set<Long> closeTimers = new TreeSet<>();
    private final List<Notice> notices = new ArrayList<>();
    private String leader = "";
    private long price;
    private long reserve;
    private boolean reserveMet;
    private boolean open;
    private long scheduledEnd;
    private int extensions;
    private long sequence;
    private long now;

    AuctionHouse(String bug, long reserve) {
        this.bug = bug;
        this.reserve = reserve;
        Comparator<Proxy> byTime = Comparator.comparingLong(Proxy::sequence);
        book = new TreeSet<>(Comparator.comparingLong(Proxy::max)
                .reversed()
                .thenComparing(bug.equals("later-bid-wins-tie") ? byTime.reversed() : byTime));
        start();
    }

    boolean bid(String bidder, long max) {
        if (!open || max < minimumBid(bidder)) {
            return false;
        }
        Deque<Proxy> own = byBidder.computeIfAbsent(bidder, absent -> new ArrayDeque<>());
        Proxy previous = own.peek();
        boolean keepPlace = bug.equals("raise-keeps-old-timestamp") && previous != null;
        Proxy proxy = new Proxy(bidder, max, keepPlace ? previous.sequence() : sequence++);
        if (previous != null && !bug.equals("leader-bids-against-self")) {
            book.remove(previous);
        }
        own.push(proxy);
        book.add(proxy);
        if (reprice() && end() - now <= CLOSING_WINDOW) {
            extend();
        }
        return true;
    }

    boolean retract(String bidder) {
        Deque<Proxy> own = byBidder.get(bidder);
        long deadline = bug.equals("retraction-window-ignores-extension") ? scheduledEnd : end();
        if (!open || own == null || deadline - now <= CLOSING_WINDOW || !retracted.add(bidder)) {
            return false;
        }
        book.remove(own.pop());
        if (own.isEmpty()) {
            byBidder.remove(bidder);
        } else {
            if (bug.equals("restored-bid-loses-its-place")) {
                own.push(new Proxy(bidder, own.pop().max(), sequence++));
            }
            book.add(own.element());
        }
        notices.add(new Notice(Topic.RETRACTION, bidder, 0));
        if (bidder.equals(leader) || !bug.equals("rival-retraction-keeps-price")) {
            reprice();
        }
        return true;
    }

    boolean lowerReserve(long lowered) {
        if (!open || topBid() >= reserve || lowered >= reserve) {
            return false;
        }
        reserve = lowered;
        announce(Topic.RESERVE_LOWERED, 0);
        if (bug.equals("lowered-reserve-never-met")) {
            publishStanding();
        } else {
            reprice();
        }
        return true;
    }

    boolean relist() {
        if (open || reserveMet) {
            return false;
        }
        book.clear();
        if (!bug.equals("bid-history-survives-relisting")) {
            byBidder.clear();
        }
        if (!bug.equals("retractions-survive-relisting")) {
            retracted.clear();
        }
        start();
        announce(Topic.RELISTING, end());
        return true;
    }

    void tick() {
        now++;
        if (closeTimers.remove(now) && open) {
            open = false;
            notices.add(reserveMet ? new Notice(Topic.SALE, leader, price) : new Notice(Topic.NO_SALE, "", 0));
        }
    }

    private void start() {
        open = true;
        leader = "";
        price = 0;
        extensions = 0;
        scheduledEnd = now + DURATION;
        closeTimers.add(scheduledEnd);
    }

    private void extend() {
        if (bug.equals("one-extension-too-many") ? extensions > MAX_EXTENSIONS : extensions >= MAX_EXTENSIONS) {
            return;
        }
        if (!bug.equals("old-close-timer-fires")) {
            closeTimers.remove(end());
        }
        extensions++;
        closeTimers.add(end());
        announce(Topic.EXTENSION, end());
    }

    private long end() {
        return scheduledEnd + extensions * CLOSING_WINDOW;
    }

    private long topBid() {
        return book.isEmpty() ? 0 : book.first().max();
    }

    private long minimumBid(String bidder) {
        if (book.isEmpty()) {
            return OPENING_PRICE;
        }
        return bidder.equals(leader) ? topBid() + 1 : price + INCREMENT;
    }

    private boolean reprice() {
        reserveMet = topBid() >= reserve || (bug.equals("reserve-stays-met") && reserveMet);
        return publishStanding();
    }

    /** Returns whether the leader or the price changed. */
    private boolean publishStanding() {
        String newLeader = "";
        long newPrice = 0;
        if (!book.isEmpty()) {
            Proxy top = book.first();
            Proxy second = book.higher(top);
            newLeader = top.bidder();
            newPrice = second == null ? OPENING_PRICE : Math.min(top.max(), second.max() + INCREMENT);
            if (top.max() >= reserve) {
                newPrice = Math.max(newPrice, reserve);
            }
        }
        if (newLeader.equals(leader) && newPrice == price) {
            return false;
        }
        leader = newLeader;
        price = newPrice;
        notices.add(new Notice(book.isEmpty() ? Topic.NO_BIDS : Topic.LEADER, leader, price));
        return true;
    }

    private void announce(Topic topic, long amount) {
        notices.add(new Notice(topic, "", amount));
    }

    List<Notice> notices() {
        return List.copyOf(notices);
    }

    @Override
    public String toString() {
        return List.of(now, open, scheduledEnd, extensions, closeTimers, reserve, reserveMet)
                + " "
                + List.of(leader, price, sequence, book, byBidder, retracted, notices);
    }
}
