package com.example.pricing;

import java.math.BigInteger;

/** The checkout, or a faulty one that {@code -Dvariant=NAME} selects to show a failure. */
final class Variants {
    private Variants() {}

    static BigInteger total(BigInteger order, boolean member, boolean coupon) {
        String variant = System.getProperty("variant", "correct");
        return switch (variant) {
            case "correct" -> Checkout.total(order, member, coupon);
            case "coupon-above-3000" ->
                Checkout.total(order, member, coupon && order.compareTo(BigInteger.valueOf(3_000)) > 0);
            default -> throw new IllegalArgumentException("No variant named " + variant);
        };
    }
}
