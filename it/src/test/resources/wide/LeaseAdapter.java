public class LeaseAdapter implements LeaseSpec.Adapter {
    private final String bug = System.getProperty("bug", "");
    private long now;
    private long expiry;
    private long duration;
    private boolean granted;

    @Override
    public void init(LeaseSpec.State initial) {}

    @Override
    public void acquire(long nanos) {
        granted = bug.equals("expiry-difference-cast-to-int") ? (int) (now - expiry) >= 0 : now >= expiry;
        if (granted) {
            expiry = now + nanos;
            duration = nanos;
        }
    }

    @Override
    public void renew() {
        boolean isHeld = bug.equals("renewed-at-expiry") ? duration > 0 && now <= expiry : now < expiry;
        long remaining = expiry - now;
        granted = isHeld
                && (bug.equals("renewal-window-rounds-up")
                        ? remaining <= Math.ceilDiv(duration, 10)
                        : remaining <= duration / 10);
        if (granted) {
            expiry = now + duration;
        }
    }

    @Override
    public void advance(long nanos) {
        now += nanos;
        granted = false;
    }

    @Override
    public void observe(LeaseSpec.Check check) {
        check.expiry(expiry);
        check.granted(granted);
    }
}
