package com.example.booking;

import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** A stock of units, and who has reserved them. */
public class Inventory {
    private final Map<Long, String> reservations = new TreeMap<>();
    private long stock;

    public Inventory(long stock) {
        this.stock = stock;
    }

    /** The new reservation's id, unless nothing is left. */
    public synchronized OptionalLong reserve(String user) {
        if (isSoldOut()) {
            return OptionalLong.empty();
        }
        long id = 1;
        while (reservations.containsKey(id)) {
            id++;
        }
        stock--;
        reservations.put(id, user);
        return OptionalLong.of(id);
    }

    /** False if there is no such reservation. */
    public synchronized boolean cancel(long id) {
        if (reservations.remove(id) == null) {
            return false;
        }
        stock++;
        return true;
    }

    public synchronized long stock() {
        return stock;
    }

    public synchronized Map<Long, String> reservations() {
        return new TreeMap<>(reservations);
    }

    protected boolean isSoldOut() {
        return stock == 0;
    }
}
