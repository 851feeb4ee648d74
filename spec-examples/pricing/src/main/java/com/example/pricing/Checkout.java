package com.example.pricing;

import java.math.BigInteger;

/** Prices orders, in cents. */
public final class Checkout {
    private static final BigInteger COUPON = BigInteger.valueOf(1_000);
    private static final BigInteger COUPON_MINIMUM = BigInteger.valueOf(3_000);

    private Checkout() {}

    public static BigInteger total(BigInteger order, boolean member, boolean coupon) {
        BigInteger total = member ? order.multiply(BigInteger.valueOf(9)).divide(BigInteger.TEN) : order;
        return coupon && order.compareTo(COUPON_MINIMUM) >= 0 ? total.subtract(COUPON) : total;
    }
}
