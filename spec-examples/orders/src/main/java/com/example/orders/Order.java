package com.example.orders;

import java.util.UUID;

/** An order as clients see it. Only an open one has minutes left to pay. */
public record Order(UUID id, long amount, Status status, long minutesLeft) {
    public enum Status {
        OPEN,
        EXPIRED,
        PAID,
        REFUNDED
    }
}
