public class BillingAdapter implements BillingSpec.Adapter {
    private final String bug = System.getProperty("bug", "");
    private long result;

    @Override
    public void init(BillingSpec.State initial) {}

    @Override
    public void charge(long amount) {
        if (bug.equals("flat-fee-includes-threshold") ? amount <= 1_000_000 : amount < 1_000_000) {
            result = 30;
        } else if (bug.equals("tier-excludes-threshold") ? amount < 50_000_000_000L : amount <= 50_000_000_000L) {
            long product = bug.equals("fee-amount-cast-to-int") ? (int) amount * 29L : amount * 29;
            result = (bug.equals("fee-rounds-to-nearest") ? product + 500 : product) / 1000;
        } else {
            long cap = 7_000_000_000_000_000L;
            result = amount / 100 > (bug.equals("cap-applies-one-late") ? cap + 1 : cap) ? cap : amount / 100;
        }
    }

    @Override
    public void convert(long amount) {
        BigDecimal exact = BigDecimal.valueOf(amount).multiply(new BigDecimal("0.8125"));
        result = switch (bug) {
            case "conversion-product-overflows" -> (amount * 8125 + (amount < 0 ? -5000 : 5000)) / 10_000;
            case "conversion-ties-to-even" ->
                exact.setScale(0, RoundingMode.HALF_EVEN).longValueExact();
            case "conversion-ties-upward" ->
                exact.add(new BigDecimal("0.5")).setScale(0, RoundingMode.FLOOR).longValueExact();
            case "conversion-in-double" -> Long.signum(amount) * Math.round(Math.abs(amount) * 0.8125);
            default -> exact.setScale(0, RoundingMode.HALF_UP).longValueExact();
        };
    }

    @Override
    public void average(long low, long high) {
        result = bug.equals("average-overflows") ? (low + high) / 2 : (low + high) >>> 1;
    }

    @Override
    public void countBlocks(long bytes) {
        result = switch (bug) {
            case "extra-block-for-exact-size" -> bytes == 0 ? 0 : bytes / 4096 + 1;
            case "block-count-overflows" -> (bytes + 4095) / 4096;
            default -> Math.ceilDiv(bytes, 4096);
        };
    }

    @Override
    public void observe(BillingSpec.Check check) {
        check.result(result);
    }
}
