package acme;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Bills one customer: trials, renewals, prorated plan changes and dunning. */
final class BillingService {
    private static final long TRIAL_DAYS = 1;
    private static final long PERIOD_DAYS = 2;
    private static final int MAX_ATTEMPTS = 3;

    enum Tier {
        BASIC(20),
        PRO(30);

        final long price;

        Tier(long price) {
            this.price = price;
        }
    }

    enum Phase {
        NONE,
        TRIAL,
        ACTIVE,
        DUNNING
    }

    enum Response {
        OK,
        CARD_DECLINED,
        INVALID
    }

    enum Settlement {
        UNPAID,
        PAID,
        VOIDED
    }

    private enum Job {
        EXPIRE,
        RENEW,
        RETRY
    }

    static final class Bill {
        final long day;
        final long amount;
        final long fromBalance;
        Settlement settlement = Settlement.UNPAID;

        Bill(long day, long amount, long fromBalance) {
            this.day = day;
            this.amount = amount;
            this.fromBalance = fromBalance;
        }

        @Override
        public String toString() {
            return List.of(day, amount, fromBalance, settlement).toString();
        }
    }

    /** A payment provider. It answers a repeated idempotency key with success and takes no money. */
    static final class Gateway {
        private final Set<String> keys = new TreeSet<>();
        boolean cardValid = true;
        long captured;

        boolean charge(String key, long amount) {
            if (keys.contains(key)) {
                return true;
            }
            if (cardValid) {
                keys.add(key);
                captured += amount;
            }
            return cardValid;
        }

        @Override
        public String toString() {
            return List.of(keys, cardValid, captured).toString();
        }
    }

    private final String bug;
    private final Gateway gateway;
    private final List<Bill> bills = new ArrayList<>();
    private final Map<Job, Long> schedule = new EnumMap<>(Job.class);
    private Phase phase = Phase.NONE;
    private Tier tier = Tier.BASIC;
    private long renewalPrice;
    private long paidUntil;
    private boolean cancelAtPeriodEnd;
    private boolean hadTrial;
    private long balance;
    private int failedAttempts;
    private long today;

    BillingService(String bug, Gateway gateway) {
        this.bug = bug;
        this.gateway = gateway;
    }

    Response subscribe(Tier wanted, boolean trial) {
        if (phase != Phase.NONE || (trial && hadTrial)) {
            return Response.INVALID;
        }
        if (trial) {
            hadTrial = true;
            startPeriod(Phase.TRIAL, today + TRIAL_DAYS);
        } else if (chargeNow(invoiceKey(bills.size()), wanted.price)) {
            startPeriod(Phase.ACTIVE, today + PERIOD_DAYS);
        } else {
            if (bug.equals("declined-signup-leaves-invoice")) {
                issue(wanted.price);
            }
            return Response.CARD_DECLINED;
        }
        tier = wanted;
        renewalPrice = wanted.price;
        return Response.OK;
    }

    Response changePlan(Tier wanted) {
        if (wanted == tier || phase == Phase.NONE || phase == Phase.DUNNING) {
            return Response.INVALID;
        }
        if (phase == Phase.ACTIVE || bug.equals("trial-change-prorated")) {
            long days = bug.equals("proration-ignores-days-used") ? PERIOD_DAYS : daysLeft();
            long difference = (wanted.price - tier.price) * days / PERIOD_DAYS;
            String key = bug.equals("upgrades-share-idempotency-key") ? "upgrade-" + wanted : invoiceKey(bills.size());
            if (difference < 0) {
                balance -= difference;
            } else if (!chargeNow(key, difference)) {
                return Response.CARD_DECLINED;
            }
        }
        tier = wanted;
        if (!(bug.equals("renewal-at-old-price") && phase == Phase.ACTIVE)) {
            renewalPrice = wanted.price;
        }
        return Response.OK;
    }

    Response cancel() {
        if (phase == Phase.NONE || cancelAtPeriodEnd) {
            return Response.INVALID;
        }
        if (phase == Phase.DUNNING) {
            if (!bug.equals("retry-survives-cancellation")) {
                schedule.remove(Job.RETRY);
            }
            writeOff();
            return Response.OK;
        }
        cancelAtPeriodEnd = true;
        if (!(bug.equals("cancelled-trial-converts") && phase == Phase.TRIAL)) {
            schedule.put(Job.EXPIRE, paidUntil);
        }
        return Response.OK;
    }

    Response resume() {
        if (!cancelAtPeriodEnd) {
            return Response.INVALID;
        }
        cancelAtPeriodEnd = false;
        if (!bug.equals("resume-leaves-expiry-job")) {
            schedule.remove(Job.EXPIRE);
        }
        return Response.OK;
    }

    Response cardUpdated() {
        if (phase == Phase.DUNNING) {
            collect();
        }
        return Response.OK;
    }

    Response runDailyJobs() {
        today++;
        if (schedule.remove(Job.EXPIRE, today)) {
            terminate();
        }
        if (schedule.remove(Job.RENEW, today)) {
            issue(renewalPrice);
            attemptPayment();
        }
        if (schedule.remove(Job.RETRY, today)) {
            attemptPayment();
        }
        return Response.OK;
    }

    private void attemptPayment() {
        if (collect()) {
            return;
        }
        failedAttempts++;
        if (failedAttempts >= MAX_ATTEMPTS) {
            writeOff();
        } else {
            phase = Phase.DUNNING;
            schedule.put(Job.RETRY, today + 1);
        }
    }

    private boolean collect() {
        Bill bill = latestBill();
        long amount = bug.equals("retry-charges-list-price") && phase == Phase.DUNNING ? renewalPrice : bill.amount;
        if (amount > 0 && !gateway.charge(invoiceKey(bills.size() - 1), amount)) {
            return false;
        }
        bill.settlement = Settlement.PAID;
        schedule.remove(Job.RETRY);
        if (!bug.equals("attempts-survive-recovery")) {
            failedAttempts = 0;
        }
        startPeriod(Phase.ACTIVE, (bug.equals("late-payment-backdates-period") ? bill.day : today) + PERIOD_DAYS);
        return true;
    }

    private boolean chargeNow(String key, long total) {
        if (total > balance && !gateway.charge(key, total - balance)) {
            return false;
        }
        issue(total);
        latestBill().settlement = Settlement.PAID;
        return true;
    }

    private void issue(long total) {
        long fromBalance = Math.min(balance, total);
        balance -= fromBalance;
        bills.add(new Bill(today, total - fromBalance, fromBalance));
    }

    private void writeOff() {
        Bill bill = latestBill();
        bill.settlement = Settlement.VOIDED;
        if (!bug.equals("void-invoice-keeps-credit")) {
            balance += bill.fromBalance;
        }
        terminate();
    }

    private void startPeriod(Phase next, long end) {
        phase = next;
        paidUntil = end;
        schedule.put(Job.RENEW, end);
    }

    private void terminate() {
        phase = Phase.NONE;
        cancelAtPeriodEnd = false;
        failedAttempts = 0;
        schedule.remove(Job.RENEW);
    }

    private Bill latestBill() {
        return bills.get(bills.size() - 1);
    }

    private static String invoiceKey(int number) {
        return "invoice-" + number;
    }

    long today() {
        return today;
    }

    Phase phase() {
        return phase;
    }

    Tier tier() {
        return tier;
    }

    long daysLeft() {
        return Math.max(0, paidUntil - today);
    }

    boolean cancelAtPeriodEnd() {
        return cancelAtPeriodEnd;
    }

    boolean hadTrial() {
        return hadTrial;
    }

    long balance() {
        return balance;
    }

    List<Bill> bills() {
        return List.copyOf(bills);
    }

    @Override
    public String toString() {
        return List.of(today, phase, tier, renewalPrice, paidUntil, cancelAtPeriodEnd, hadTrial)
                + " "
                + List.of(balance, failedAttempts, bills, schedule, gateway);
    }
}
