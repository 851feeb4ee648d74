package acme;

import java.util.ArrayList;
import java.util.List;

/** Drives a billing service with the named bug, or a correct one for the empty name. */
public class BillingAdapter implements BillingSpec.Adapter {
    private final BillingService.Gateway gateway = new BillingService.Gateway();
    private final BillingService service;
    private BillingService.Response last = BillingService.Response.OK;

    public BillingAdapter() {
        this(System.getProperty("bug", ""));
    }

    public BillingAdapter(String bug) {
        service = new BillingService(bug, gateway);
    }

    @Override
    public void init(BillingSpec.State initial) {}

    @Override
    public void subscribe(BillingSpec.Plan plan, boolean trial) {
        last = service.subscribe(tier(plan), trial);
    }

    @Override
    public void changePlan(BillingSpec.Plan plan) {
        last = service.changePlan(tier(plan));
    }

    @Override
    public void cancel() {
        last = service.cancel();
    }

    @Override
    public void resume() {
        last = service.resume();
    }

    @Override
    public void updateCard(boolean works) {
        gateway.cardValid = works;
        last = service.cardUpdated();
    }

    @Override
    public void nextDay() {
        last = service.runDailyJobs();
    }

    public BillingSpec.State view() {
        List<BillingSpec.Invoice> invoices = new ArrayList<>();
        for (BillingService.Bill bill : service.bills()) {
            invoices.add(0, new BillingSpec.Invoice(bill.day, bill.amount, bill.fromBalance, invoiceStatus(bill)));
        }
        return new BillingSpec.State(new BillingSpec.Account(
                service.today(),
                status(),
                service.tier() == BillingService.Tier.PRO ? BillingSpec.Plan.Pro : BillingSpec.Plan.Basic,
                service.daysLeft(),
                service.cancelAtPeriodEnd(),
                service.hadTrial(),
                gateway.cardValid,
                service.balance(),
                gateway.captured,
                invoices,
                outcome()));
    }

    private static BillingService.Tier tier(BillingSpec.Plan plan) {
        return plan == BillingSpec.Plan.Pro ? BillingService.Tier.PRO : BillingService.Tier.BASIC;
    }

    private static BillingSpec.InvoiceStatus invoiceStatus(BillingService.Bill bill) {
        return switch (bill.settlement) {
            case UNPAID -> BillingSpec.InvoiceStatus.Open;
            case PAID -> BillingSpec.InvoiceStatus.Paid;
            case VOIDED -> BillingSpec.InvoiceStatus.Void;
        };
    }

    private BillingSpec.Status status() {
        return switch (service.phase()) {
            case NONE -> BillingSpec.Status.Inactive;
            case TRIAL -> BillingSpec.Status.Trialing;
            case ACTIVE -> BillingSpec.Status.Active;
            case DUNNING -> BillingSpec.Status.PastDue;
        };
    }

    private BillingSpec.Outcome outcome() {
        return switch (last) {
            case OK -> BillingSpec.Outcome.Accepted;
            case CARD_DECLINED -> BillingSpec.Outcome.Declined;
            case INVALID -> BillingSpec.Outcome.NotAllowed;
        };
    }

    @Override
    public void observe(BillingSpec.Check check) {
        check.account(view().account());
    }

    @Override
    public String toString() {
        return last + " " + service;
    }
}
