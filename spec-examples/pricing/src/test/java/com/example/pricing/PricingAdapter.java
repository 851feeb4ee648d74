package com.example.pricing;

import java.math.BigInteger;

public class PricingAdapter implements PricingSpec.Adapter {
    private BigInteger total = BigInteger.ZERO;

    @Override
    public void init(PricingSpec.State initial) {}

    @Override
    public void quote(BigInteger price, boolean member, boolean coupon) {
        total = Variants.total(price, member, coupon);
    }

    @Override
    public void observe(PricingSpec.Check check) {
        check.total(total);
    }
}
