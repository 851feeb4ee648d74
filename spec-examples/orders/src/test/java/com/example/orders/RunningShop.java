package com.example.orders;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.jdbc.JdbcTestUtils;
import org.springframework.web.client.RestClient;

/** The base class of the generated tests. They all share one Spring context. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@Import({RunningShop.Time.class, Variants.class})
abstract class RunningShop {
    @LocalServerPort
    private int port;

    @Autowired
    private ManualClock clock;

    @Autowired
    private JdbcClient database;

    @Autowired
    private ExecutorService bookkeeper;

    /** An adapter for an empty shop. Shrinking asks for many within one test, so a {@code @BeforeEach} would not do. */
    OrdersAdapter newAdapter() {
        // Queued behind the entries that the last trace may have left unwritten.
        CompletableFuture.runAsync(() -> JdbcTestUtils.deleteFromTables(database, "orders", "ledger"), bookkeeper)
                .join();
        return new OrdersAdapter(RestClient.create("http://127.0.0.1:" + port), clock);
    }

    @TestConfiguration
    static class Time {
        @Bean
        @Primary
        ManualClock manualClock() {
            return new ManualClock();
        }
    }
}
