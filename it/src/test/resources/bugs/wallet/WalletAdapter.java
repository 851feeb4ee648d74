package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives a wallet with the named bug, or a correct one for the empty name. */
public class WalletAdapter implements WalletSpec.Adapter {
    private final Wallet wallet;
    private Wallet.Outcome last = Wallet.Outcome.OK;

    public WalletAdapter() {
        this(System.getProperty("bug", ""));
    }

    public WalletAdapter(String bug) {
        wallet = new Wallet(bug, List.of("a", "b"));
    }

    @Override
    public void init(WalletSpec.State initial) {}

    @Override
    public void deposit(String account, long amount, String key) {
        last = wallet.deposit(account, amount, key);
    }

    @Override
    public void withdraw(String account, long amount) {
        last = wallet.withdraw(account, amount);
    }

    @Override
    public void hold(long ref, String account, long amount) {
        last = wallet.authorize(ref, account, amount);
    }

    @Override
    public void extend(long ref) {
        last = wallet.extend(ref);
    }

    @Override
    public void capture(long ref, long amount) {
        last = wallet.capture(ref, amount);
    }

    @Override
    public void release(long ref) {
        last = wallet.release(ref);
    }

    @Override
    public void refund(long ref, long amount) {
        last = wallet.refund(ref, amount);
    }

    @Override
    public void tick() {
        last = wallet.tick();
    }

    public WalletSpec.State view() {
        Map<String, Long> balance = new HashMap<>();
        Map<String, Long> available = new HashMap<>();
        wallet.accounts().forEach((name, account) -> {
            balance.put(name, account.balance);
            available.put(name, account.available());
        });
        Map<Long, WalletSpec.Hold> holds = new HashMap<>();
        wallet.authorizations()
                .forEach(a -> holds.put(a.ref, new WalletSpec.Hold(a.account, a.remaining(), a.placedAt, a.deadline)));
        Map<Long, WalletSpec.Payment> payments = new HashMap<>();
        wallet.charges()
                .forEach(
                        (ref, c) -> payments.put(ref, new WalletSpec.Payment(c.account(), c.captured(), c.refunded())));
        Set<WalletSpec.Receipt> receipts = new HashSet<>();
        wallet.recentDeposits().forEach(d -> receipts.add(new WalletSpec.Receipt(d.account(), d.key(), d.amount())));
        return new WalletSpec.State(wallet.now(), balance, available, holds, payments, receipts, result());
    }

    private WalletSpec.Result result() {
        return switch (last) {
            case OK -> WalletSpec.Result.Ok;
            case REPLAYED -> WalletSpec.Result.Replayed;
            case KEY_CONFLICT -> WalletSpec.Result.KeyConflict;
            case INSUFFICIENT_FUNDS -> WalletSpec.Result.InsufficientFunds;
            case REFERENCE_IN_USE -> WalletSpec.Result.ReferenceInUse;
            case NOT_FOUND -> WalletSpec.Result.NotFound;
            case TOO_MUCH -> WalletSpec.Result.TooMuch;
            case ALREADY_EXTENDED -> WalletSpec.Result.AlreadyExtended;
        };
    }

    @Override
    public void observe(WalletSpec.Check check) {
        WalletSpec.State state = view();
        check.now(state.now())
                .balance(state.balance())
                .available(state.available())
                .holds(state.holds())
                .payments(state.payments())
                .receipts(state.receipts())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + wallet;
    }
}
