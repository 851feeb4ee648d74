package com.example.orders;

import java.time.Clock;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Shop {
    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }

    @Bean
    InstantSource clock() {
        return Clock.systemUTC();
    }

    /** Writes the ledger's entries, in order. */
    @Bean
    ExecutorService bookkeeper() {
        return Executors.newSingleThreadExecutor();
    }
}
