package acme;

import dev.quintmbt.junit.ConcurrentTester;
import dev.quintmbt.junit.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Uses the generated classes as a user's test would. */
public final class BankRuns {
    private BankRuns() {}

    /** Runs each pair of a variant and a time limit under Lincheck, and prints its outcome. */
    public static void main(String[] arguments) {
        for (int i = 0; i < arguments.length; i += 2) {
            String variant = arguments[i];
            System.out.println("### " + variant);
            try {
                ConcurrentTester tester = variant.startsWith("tally")
                        ? TallySpec.concurrentTester(BankRuns.class, () -> new TallyAdapter(variant.equals("tally")))
                        : BankSpec.concurrentTester(BankRuns.class, () -> new BankAdapter(variant, 0));
                System.out.println("passed "
                        + tester.useLincheck()
                                .maxTime(Duration.parse(arguments[i + 1]))
                                .run());
            } catch (AssertionError e) {
                System.out.println(e.getMessage());
            }
        }
    }

    public static ConcurrentTester createTester(String variant) {
        return BankSpec.concurrentTester(BankRuns.class, () -> new BankAdapter(variant, 3));
    }

    /** Deposits 2 and withdraws it on two threads. With {@code checksThenActs}, both pass the check first. */
    public static void verifyWithdrawals(boolean checksThenActs) throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(2);
        BankSpec.History history = new BankSpec.History(new BankAdapter(checksThenActs ? "checkThenAct" : "", 0) {
            @Override
            void sleepInWindow() throws Exception {
                barrier.await();
            }
        });
        history.deposit(2);
        Callable<Boolean> withdrawal = () -> {
            try {
                history.withdraw(2);
                return true;
            } catch (Refusal e) {
                return false;
            }
        };
        try (ExecutorService executor = Executors.newFixedThreadPool(2)) {
            executor.invokeAll(List.of(withdrawal, withdrawal));
        }
        history.verify();
    }

    public static void verifyLargeDeposit(boolean allowsAnyArguments) throws Exception {
        BankSpec.History history = new BankSpec.History(new BankAdapter("", 0));
        history.deposit(500);
        if (!history.read().equals(new BankSpec.Reply.Balance(500))) {
            throw new IllegalStateException("The history did not return the adapter's result");
        }
        (allowsAnyArguments ? history.allowAnyArguments() : history).verify();
    }

    public static void verifyUnrecordedDeposit() throws Exception {
        BankAdapter adapter = new BankAdapter("", 0);
        BankSpec.History history = new BankSpec.History(adapter);
        history.deposit(1);
        adapter.deposit(1);
        history.verify();
    }

    /** Votes on the history, and once past it if {@code skipsHistory}, and verifies each color apart. */
    public static void verifyPartitionedVotes(boolean skipsHistory) throws Exception {
        TallyAdapter adapter = new TallyAdapter();
        TallySpec.History history = new TallySpec.History(adapter).partitionBy("color");
        history.vote(TallySpec.Color.Red);
        history.vote(TallySpec.Color.Green);
        if (skipsHistory) {
            adapter.vote(TallySpec.Color.Green);
        }
        history.vote(TallySpec.Color.Red);
        history.vote(TallySpec.Color.Green);
        history.verify();
    }
}
