package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The points, tiers and refundable sales of a loyalty programme. */
final class PointsLedger {
    private static final long LIFETIME_MONTHS = 2;
    private static final long REFUND_MONTHS = 2;
    private static final long MONTHS_PER_QUARTER = 3;
    private static final long MONTHLY_ALLOWANCE = 4;
    private static final long SPEND_PER_POINT = 10;

    enum Outcome {
        OK,
        DUPLICATE,
        NOT_FOUND,
        NOT_ENOUGH,
        TIER_TOO_LOW,
        OVER_ALLOWANCE,
        SAME_MEMBER
    }

    enum Level {
        BASIC(1),
        SILVER(2),
        GOLD(3);

        final long multiplier;

        Level(long multiplier) {
            this.multiplier = multiplier;
        }

        static Level forSpend(long spend) {
            return spend >= 120 ? GOLD : spend >= 60 ? SILVER : BASIC;
        }
    }

    enum Prize {
        COFFEE(3, Level.BASIC),
        LOUNGE(6, Level.SILVER);

        final long cost;
        final Level minimum;

        Prize(long cost, Level minimum) {
            this.cost = cost;
            this.minimum = minimum;
        }
    }

    record Sale(long id, String member, long amount, long points, long month) {}

    /** Points on the move. {@code expiry} is the first month in which they are void. */
    record Slice(long expiry, long points) {}

    static final class Lot {
        long granted;
        long remaining;

        @Override
        public String toString() {
            return remaining + "/" + granted;
        }
    }

    static final class Member {
        final String name;
        final NavigableMap<Long, Lot> lotsByExpiry = new TreeMap<>();
        final Map<Long, Long> spendByQuarter = new TreeMap<>();
        /** The sum of the lots, kept so that a balance check need not walk them. */
        long balance;

        long debt;
        Level level = Level.BASIC;
        long sent;
        List<Slice> lastRedemption = List.of();

        Member(String name) {
            this.name = name;
        }

        long spendIn(long quarter) {
            return spendByQuarter.getOrDefault(quarter, 0L);
        }

        @Override
        public String toString() {
            return List.of(lotsByExpiry, spendByQuarter, balance, debt, level, sent, lastRedemption)
                    .toString();
        }
    }

    private final String bug;
    private final Map<String, Member> members = new TreeMap<>();
    private final Map<Long, Sale> sales = new TreeMap<>();
    /** The members who have a lot that expires in each month. */
    private final Map<Long, Set<String>> expiring = new TreeMap<>();

    private long month;

    PointsLedger(String bug, List<String> names) {
        this.bug = bug;
        names.forEach(name -> members.put(name, new Member(name)));
    }

    Outcome purchase(long id, String name, long amount) {
        if (sales.containsKey(id)) {
            return Outcome.DUPLICATE;
        }
        Member member = members.get(name);
        Level before = member.level;
        member.spendByQuarter.merge(quarter(), amount, Long::sum);
        member.level = bug.equals("purchase-forgets-carried-tier")
                ? Level.forSpend(member.spendIn(quarter()))
                : levelOf(member);
        Level earning = bug.equals("earns-at-the-new-tier") ? member.level : before;
        long points = amount / SPEND_PER_POINT * earning.multiplier;
        credit(member, new Slice(month + LIFETIME_MONTHS, points));
        sales.put(id, new Sale(id, name, amount, points, month));
        return Outcome.OK;
    }

    Outcome refund(long id) {
        Sale sale = sales.remove(id);
        if (sale == null) {
            return Outcome.NOT_FOUND;
        }
        Member member = members.get(sale.member());
        long owed = sale.points();
        Lot own = member.lotsByExpiry.get(sale.month() + LIFETIME_MONTHS);
        if (own != null) {
            owed -= draw(member, own, owed);
        }
        for (Slice slice : debit(member, owed)) {
            owed -= slice.points();
        }
        member.debt = bug.equals("second-debt-replaces-first") ? owed : member.debt + owed;
        member.spendByQuarter.merge(sale.month() / MONTHS_PER_QUARTER, -sale.amount(), Long::sum);
        if (!bug.equals("refund-keeps-the-tier")) {
            member.level = levelOf(member);
        }
        return Outcome.OK;
    }

    Outcome redeem(String name, Prize prize) {
        Member member = members.get(name);
        if (member.level.compareTo(prize.minimum) < 0) {
            return Outcome.TIER_TOO_LOW;
        }
        if (!canAfford(member, prize.cost)) {
            return Outcome.NOT_ENOUGH;
        }
        member.lastRedemption = debit(member, prize.cost);
        return Outcome.OK;
    }

    Outcome cancelRedemption(String name) {
        Member member = members.get(name);
        if (member.lastRedemption.isEmpty()) {
            return Outcome.NOT_FOUND;
        }
        for (Slice slice : member.lastRedemption) {
            if (slice.expiry() > month) {
                credit(member, slice);
            } else if (bug.equals("expired-points-pay-debt")) {
                repay(member, slice.points());
            }
        }
        member.lastRedemption = List.of();
        return Outcome.OK;
    }

    Outcome transfer(String senderName, String recipientName, long points) {
        if (senderName.equals(recipientName)) {
            return Outcome.SAME_MEMBER;
        }
        Member sender = members.get(senderName);
        Member recipient = members.get(recipientName);
        if (sender.sent + points > MONTHLY_ALLOWANCE) {
            return Outcome.OVER_ALLOWANCE;
        }
        if (!canAfford(sender, points)) {
            return Outcome.NOT_ENOUGH;
        }
        sender.sent += points;
        for (Slice slice : debit(sender, points)) {
            long expiry = bug.equals("transfer-renews-expiry") ? month + LIFETIME_MONTHS : slice.expiry();
            long left = bug.equals("transfer-bypasses-debt") ? slice.points() : repay(recipient, slice.points());
            store(recipient, expiry, left);
            watch(bug.equals("received-points-never-expire") ? sender : recipient, expiry);
        }
        return Outcome.OK;
    }

    Outcome endMonth() {
        month++;
        for (String name : expiring.getOrDefault(month, Set.of())) {
            Member member = members.get(name);
            Lot lot = member.lotsByExpiry.remove(month);
            if (lot != null) {
                member.balance -= bug.equals("spent-points-expire-too") ? lot.granted : lot.remaining;
            }
        }
        expiring.remove(month);
        sales.values().removeIf(sale -> sale.month() + REFUND_MONTHS <= month);
        for (Member member : members.values()) {
            member.sent = 0;
            if (month % MONTHS_PER_QUARTER == 0) {
                review(member);
            }
        }
        return Outcome.OK;
    }

    private void review(Member member) {
        member.spendByQuarter.remove(quarter() - 2);
        if (bug.equals("idle-member-never-demoted") && member.spendByQuarter.isEmpty()) {
            return;
        }
        member.level = levelOf(member);
    }

    private Level levelOf(Member member) {
        return Level.forSpend(Math.max(member.spendIn(quarter()), member.spendIn(quarter() - 1)));
    }

    private boolean canAfford(Member member, long points) {
        return bug.equals("last-point-cannot-be-spent") ? member.balance > points : member.balance >= points;
    }

    private void credit(Member member, Slice slice) {
        store(member, slice.expiry(), repay(member, slice.points()));
        watch(member, slice.expiry());
    }

    /** Returns the points left after paying off debt. */
    private static long repay(Member member, long points) {
        long paid = Math.min(member.debt, points);
        member.debt -= paid;
        return points - paid;
    }

    private static void store(Member member, long expiry, long points) {
        Lot lot = member.lotsByExpiry.computeIfAbsent(expiry, key -> new Lot());
        lot.granted += points;
        lot.remaining += points;
        member.balance += points;
    }

    private void watch(Member member, long expiry) {
        expiring.computeIfAbsent(expiry, key -> new TreeSet<>()).add(member.name);
    }

    /** Takes up to {@code points}, oldest first. */
    private List<Slice> debit(Member member, long points) {
        Map<Long, Lot> lots =
                bug.equals("newest-spent-first") ? member.lotsByExpiry.descendingMap() : member.lotsByExpiry;
        List<Slice> slices = new ArrayList<>();
        long needed = points;
        for (Map.Entry<Long, Lot> entry : lots.entrySet()) {
            long taken = draw(member, entry.getValue(), needed);
            if (taken > 0) {
                slices.add(new Slice(entry.getKey(), taken));
                needed -= taken;
            }
        }
        return slices;
    }

    private static long draw(Member member, Lot lot, long points) {
        long taken = Math.min(lot.remaining, points);
        lot.remaining -= taken;
        member.balance -= taken;
        return taken;
    }

    long month() {
        return month;
    }

    long quarter() {
        return month / MONTHS_PER_QUARTER;
    }

    Collection<Member> members() {
        return members.values();
    }

    Collection<Sale> sales() {
        return sales.values();
    }

    @Override
    public String toString() {
        return List.of(month, members, sales, expiring).toString();
    }
}
