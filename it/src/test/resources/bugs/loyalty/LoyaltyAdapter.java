package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives a points ledger with the named bug, or a correct one for the empty name. */
public class LoyaltyAdapter implements LoyaltySpec.Adapter {
    private final PointsLedger ledger;
    private PointsLedger.Outcome last = PointsLedger.Outcome.OK;

    public LoyaltyAdapter() {
        this(System.getProperty("bug", ""));
    }

    public LoyaltyAdapter(String bug) {
        ledger = new PointsLedger(bug, List.of("ann", "bob"));
    }

    @Override
    public void init(LoyaltySpec.State initial) {}

    @Override
    public void purchase(long id, String member, long amount) {
        last = ledger.purchase(id, member, amount);
    }

    @Override
    public void refund(long id) {
        last = ledger.refund(id);
    }

    @Override
    public void redeem(String member, LoyaltySpec.Reward reward) {
        last = ledger.redeem(
                member, reward == LoyaltySpec.Reward.Coffee ? PointsLedger.Prize.COFFEE : PointsLedger.Prize.LOUNGE);
    }

    @Override
    public void cancelRedemption(String member) {
        last = ledger.cancelRedemption(member);
    }

    @Override
    public void transfer(String sender, String recipient, long points) {
        last = ledger.transfer(sender, recipient, points);
    }

    @Override
    public void endMonth() {
        last = ledger.endMonth();
    }

    public LoyaltySpec.State view() {
        Map<String, LoyaltySpec.Account> accounts = new HashMap<>();
        for (PointsLedger.Member member : ledger.members()) {
            accounts.put(member.name, account(member));
        }
        Set<LoyaltySpec.Order> orders = new HashSet<>();
        for (PointsLedger.Sale sale : ledger.sales()) {
            orders.add(new LoyaltySpec.Order(sale.id(), sale.member(), sale.amount(), sale.points(), sale.month()));
        }
        return new LoyaltySpec.State(ledger.month(), accounts, orders, result());
    }

    private LoyaltySpec.Account account(PointsLedger.Member member) {
        List<PointsLedger.Slice> held = member.lotsByExpiry.entrySet().stream()
                .map(entry -> new PointsLedger.Slice(entry.getKey(), entry.getValue().remaining))
                .toList();
        return new LoyaltySpec.Account(
                points(held),
                member.debt,
                tier(member.level),
                member.spendIn(ledger.quarter()),
                member.spendIn(ledger.quarter() - 1),
                member.sent,
                !member.lastRedemption.isEmpty(),
                points(member.lastRedemption));
    }

    private LoyaltySpec.Points points(List<PointsLedger.Slice> slices) {
        return new LoyaltySpec.Points(expiringIn(slices, 1), expiringIn(slices, 2));
    }

    private long expiringIn(List<PointsLedger.Slice> slices, long months) {
        return slices.stream()
                .filter(slice -> slice.expiry() == ledger.month() + months)
                .mapToLong(PointsLedger.Slice::points)
                .sum();
    }

    private static LoyaltySpec.Tier tier(PointsLedger.Level level) {
        return switch (level) {
            case BASIC -> LoyaltySpec.Tier.Basic;
            case SILVER -> LoyaltySpec.Tier.Silver;
            case GOLD -> LoyaltySpec.Tier.Gold;
        };
    }

    private LoyaltySpec.Result result() {
        return switch (last) {
            case OK -> LoyaltySpec.Result.Ok;
            case DUPLICATE -> LoyaltySpec.Result.Duplicate;
            case NOT_FOUND -> LoyaltySpec.Result.NotFound;
            case NOT_ENOUGH -> LoyaltySpec.Result.NotEnough;
            case TIER_TOO_LOW -> LoyaltySpec.Result.TierTooLow;
            case OVER_ALLOWANCE -> LoyaltySpec.Result.OverAllowance;
            case SAME_MEMBER -> LoyaltySpec.Result.SameMember;
        };
    }

    @Override
    public void observe(LoyaltySpec.Check check) {
        LoyaltySpec.State state = view();
        check.month(state.month())
                .accounts(state.accounts())
                .orders(state.orders())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + ledger;
    }
}
