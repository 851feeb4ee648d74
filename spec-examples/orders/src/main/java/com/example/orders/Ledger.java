package com.example.orders;

import java.util.concurrent.ExecutorService;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** The read model. It is written in the background, so it lags behind the orders. */
@Service
public class Ledger {
    private final JdbcClient database;
    private final ExecutorService bookkeeper;

    public Ledger(JdbcClient database, ExecutorService bookkeeper) {
        this.database = database;
        this.bookkeeper = bookkeeper;
    }

    public void paid(Order order) {
        book(order.amount());
    }

    public void refunded(Order order) {
        book(-order.amount());
    }

    public long revenue() {
        return database.sql("select coalesce(sum(amount), 0) from ledger")
                .query(Long.class)
                .single();
    }

    private void book(long amount) {
        bookkeeper.execute(() ->
                database.sql("insert into ledger values (?)").param(amount).update());
    }
}
