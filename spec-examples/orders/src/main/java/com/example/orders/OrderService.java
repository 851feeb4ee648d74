package com.example.orders;

import com.example.orders.Order.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

@Service
public class OrderService {
    private static final Duration TIME_TO_PAY = Duration.ofMinutes(30);

    private final JdbcClient database;
    private final InstantSource clock;
    private final Ledger ledger;

    public OrderService(JdbcClient database, InstantSource clock, Ledger ledger) {
        this.database = database;
        this.clock = clock;
        this.ledger = ledger;
    }

    public Order place(long amount) {
        UUID id = UUID.randomUUID();
        database.sql("insert into orders values (?, ?, 'OPEN', ?)")
                .params(id, amount, clock.instant().plus(TIME_TO_PAY))
                .update();
        return find(id);
    }

    public void pay(UUID id) {
        Order order = find(id);
        if (isTooLate(order)) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "The order has expired");
        }
        change(order, Status.OPEN, Status.PAID);
        ledger.paid(order);
    }

    public void refund(UUID id) {
        Order order = find(id);
        change(order, Status.PAID, Status.REFUNDED);
        ledger.refunded(order);
    }

    public List<Order> all() {
        return database.sql("select * from orders").query(this::read).list();
    }

    protected boolean isTooLate(Order order) {
        return order.status() == Status.EXPIRED;
    }

    /** One statement tests and sets, so only one of several concurrent requests gets through. */
    private void change(Order order, Status from, Status to) {
        int changed = database.sql("update orders set status = ? where id = ? and status = ?")
                .params(to.name(), order.id(), from.name())
                .update();
        if (changed == 0) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "The order is not " + from);
        }
    }

    private Order find(UUID id) {
        return database.sql("select * from orders where id = ?")
                .param(id)
                .query(this::read)
                .optional()
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }

    /** Expiry is not stored: it follows from the clock. */
    private Order read(ResultSet row, int number) throws SQLException {
        Instant now = clock.instant();
        Instant deadline = row.getObject("deadline", Instant.class);
        Status stored = Status.valueOf(row.getString("status"));
        Status status = stored == Status.OPEN && !now.isBefore(deadline) ? Status.EXPIRED : stored;
        long minutesLeft =
                status == Status.OPEN ? Duration.between(now, deadline).toMinutes() : 0;
        return new Order(row.getObject("id", UUID.class), row.getLong("amount"), status, minutesLeft);
    }
}
