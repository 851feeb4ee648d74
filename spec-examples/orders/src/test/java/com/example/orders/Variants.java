package com.example.orders;

import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Faulty parts of the service, which {@code -Dvariant=NAME} selects to show a failure. */
@TestConfiguration
class Variants {
    Variants() {
        String variant = System.getProperty("variant", "correct");
        if (!variant.matches("correct|accepts-late-payment|forgets-refunds")) {
            throw new IllegalArgumentException("No variant named " + variant);
        }
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "variant", havingValue = "accepts-late-payment")
    OrderService acceptsLatePayment(JdbcClient database, InstantSource clock, Ledger ledger) {
        return new OrderService(database, clock, ledger) {
            @Override
            protected boolean isTooLate(Order order) {
                return false;
            }
        };
    }

    @Bean
    @Primary
    @ConditionalOnProperty(name = "variant", havingValue = "forgets-refunds")
    Ledger forgetsRefunds(JdbcClient database, ExecutorService bookkeeper) {
        return new Ledger(database, bookkeeper) {
            @Override
            public void refunded(Order order) {}
        };
    }
}
