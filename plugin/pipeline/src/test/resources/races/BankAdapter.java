package acme;

import acme.BankSpec.Reply;
import dev.quintmbt.junit.Refusal;
import dev.quintmbt.junit.UnknownOutcome;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** A bank that is linearizable unless {@code variant} names a bug. */
public class BankAdapter implements BankSpec.Adapter {
    private final String variant;
    private final long delayMillis;
    private final Object auditLock = new Object();
    private final AtomicInteger callerCount = new AtomicInteger();
    private final TreeSet<Long> freeLockers = new TreeSet<>();
    // An enum's hash code is its identity hash code, which Lincheck replaces in the code that it controls.
    private final Map<Currency, Long> balances = new HashMap<>(Map.of(Currency.EUR, 0L));

    private enum Currency {
        EUR
    }

    public BankAdapter() {
        this("checkThenAct", 3);
    }

    /** @param delayMillis how long each race window stays open */
    public BankAdapter(String variant, long delayMillis) {
        this.variant = variant;
        this.delayMillis = delayMillis;
    }

    @Override
    public void init(BankSpec.State initial) {
        if (variant.equals("failingInit")) {
            throw new IllegalStateException("no connection");
        }
        freeLockers.addAll(initial.freeLockers());
    }

    @Override
    public void deposit(long amount) throws Exception {
        switch (variant) {
            case "lostUpdate" -> {
                long previous = getBalance();
                sleepInWindow();
                synchronized (this) {
                    balances.put(Currency.EUR, previous + amount);
                }
            }
            case "deadlock" -> addWithLocks(auditLock, this, amount);
            case "timeout", "timeoutWithoutRefusals" -> {
                int outcome = ThreadLocalRandom.current().nextInt(3);
                addBalance(outcome == 0 ? 0 : amount);
                if (outcome < 2) {
                    throw new UnknownOutcome("timed out");
                }
            }
            case "twoConnections", "hang" -> {
                int count = callerCount.incrementAndGet();
                sleepInWindow();
                if (variant.equals("hang") && count == 2) {
                    new CountDownLatch(1).await();
                } else if (count == 3) {
                    throw new IllegalStateException("the pool is exhausted");
                }
                callerCount.decrementAndGet();
                addBalance(amount);
            }
            default -> addBalance(amount);
        }
    }

    @Override
    public void withdraw(long amount) throws Exception {
        if (variant.equals("checkThenAct")) {
            requireFunds(amount);
            sleepInWindow();
            addBalance(-amount);
            return;
        }
        synchronized (this) {
            requireFunds(amount);
            addWithLocks(this, auditLock, -amount);
        }
    }

    @Override
    public Reply read() {
        return new Reply.Balance(getBalance());
    }

    @Override
    public Reply rent() throws Exception {
        long locker;
        synchronized (this) {
            if (freeLockers.isEmpty()) {
                throw new Refusal("no free locker");
            }
            locker = variant.equals("sharedLocker") ? freeLockers.last() : freeLockers.pollLast();
        }
        if (variant.equals("sharedLocker")) {
            sleepInWindow();
            synchronized (this) {
                freeLockers.remove(locker);
            }
        }
        return new Reply.Locker(locker);
    }

    @Override
    public void observe(BankSpec.Check check) {
        check.balance(getBalance()).freeLockers(freeLockers);
    }

    @Override
    public Duration stepTimeout() {
        return variant.equals("hang") ? Duration.ofSeconds(1) : Duration.ZERO;
    }

    private void addWithLocks(Object outerLock, Object innerLock, long amount) throws Exception {
        synchronized (outerLock) {
            if (variant.equals("deadlock")) {
                sleepInWindow();
            }
            synchronized (innerLock) {
                balances.put(Currency.EUR, balances.get(Currency.EUR) + amount);
            }
        }
    }

    private void requireFunds(long amount) {
        if (getBalance() < amount) {
            throw variant.equals("timeoutWithoutRefusals")
                    ? new IllegalStateException("overdrawn")
                    : new Refusal("insufficient funds");
        }
    }

    private synchronized long getBalance() {
        return balances.get(Currency.EUR);
    }

    private synchronized void addBalance(long amount) {
        balances.put(Currency.EUR, balances.get(Currency.EUR) + amount);
    }

    void sleepInWindow() throws Exception {
        if (delayMillis > 0) {
            Thread.sleep(delayMillis);
        }
    }
}
