package com.example.orders;

import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** Pays one order from several threads, and checks that the spec allows the outcomes in some order of the calls. */
class PaymentRaceIT extends RunningShop {
    private static final int THREAD_COUNT = 8;

    @Test
    void acceptsExactlyOneConcurrentPayment() throws Exception {
        OrdersSpec.History history = new OrdersSpec.History(newAdapter());
        history.place(1, 50);

        CyclicBarrier start = new CyclicBarrier(THREAD_COUNT);
        try (ExecutorService executor = Executors.newFixedThreadPool(THREAD_COUNT)) {
            for (int i = 0; i < THREAD_COUNT; i++) {
                // The history records each outcome: verify checks a Refusal, and fails on another exception.
                executor.submit(() -> {
                    start.await();
                    history.pay(1);
                    return null;
                });
            }
        }

        // The spec allows a refund only after a payment.
        history.refund(1);
        history.verify();
    }
}
