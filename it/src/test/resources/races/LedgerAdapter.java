package acme;

import java.util.Map;
import org.jetbrains.lincheck.datastructures.LongGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The service, its adapter and its Lincheck operations. The system property {@code variant} enables a race. */
@Param(name = "account", gen = LongGen.class, conf = "0:2")
@Param(name = "amount", gen = LongGen.class, conf = "1:3")
public class LedgerAdapter implements LedgerSpec.Adapter {
    private static final boolean TORN_SUM = "tornSum".equals(System.getProperty("variant"));
    private static final boolean LATE_CREDIT = "lateCredit".equals(System.getProperty("variant"));
    private static final boolean STALE_FREEZE = "staleFreeze".equals(System.getProperty("variant"));
    private static final boolean LOCK_ORDER = "lockOrder".equals(System.getProperty("variant"));

    private final Account[] accounts = {new Account(), new Account(), new Account()};

    private static final class Account {
        long balance = 4;
        volatile boolean isFrozen;
    }

    @Override
    public void init(LedgerSpec.State initial) {}

    @Override
    @Operation
    public long transfer(
            @Param(name = "account") long source,
            @Param(name = "account") long target,
            @Param(name = "amount") long amount) {
        Account from = accounts[(int) source];
        Account to = accounts[(int) target];
        if (source == target || from.isFrozen) {
            return 0;
        }
        boolean locksSourceFirst = LOCK_ORDER || source < target;
        synchronized (locksSourceFirst ? from : to) {
            synchronized (locksSourceFirst ? to : from) {
                if (from.balance < amount || (!STALE_FREEZE && from.isFrozen)) {
                    return 0;
                }
                from.balance -= amount;
                if (!LATE_CREDIT) {
                    to.balance += amount;
                    return 1;
                }
            }
        }
        synchronized (to) {
            to.balance += amount;
        }
        return 1;
    }

    @Override
    @Operation
    public long freeze(@Param(name = "account") long source) {
        synchronized (accounts[(int) source]) {
            accounts[(int) source].isFrozen = true;
            return accounts[(int) source].balance;
        }
    }

    @Override
    @Operation
    public long readBalance(@Param(name = "account") long source) {
        synchronized (accounts[(int) source]) {
            return accounts[(int) source].balance;
        }
    }

    @Override
    @Operation
    public long sumBalances() {
        if (TORN_SUM) {
            return readBalance(0) + readBalance(1) + readBalance(2);
        }
        synchronized (accounts[0]) {
            synchronized (accounts[1]) {
                return readBalance(2) + accounts[0].balance + accounts[1].balance;
            }
        }
    }

    @Override
    public void observe(LedgerSpec.Check check) {
        check.balances(Map.of(0L, readBalance(0), 1L, readBalance(1), 2L, readBalance(2)));
    }
}
