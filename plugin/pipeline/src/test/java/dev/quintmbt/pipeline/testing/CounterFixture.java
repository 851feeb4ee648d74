package dev.quintmbt.pipeline.testing;

/** A small spec named {@code m}, and adapters for it. */
public final class CounterFixture {
    public static final String BODY = """
            var n: int
            action init = n' = 0
            action inc = all { n < 5, n' = n + 1 }
            action dec = all { n > 0, n' = n - 1 }
            action step = any { inc, dec }
            """;
    public static final String CHECKED_BODY = BODY + "invariant natural = n >= 0\n";

    private CounterFixture() {}

    /** Returns the source of {@code MAdapter}. {@code increment} and {@code observe} are the method bodies. */
    public static String formatAdapter(String increment, String observe) {
        return """
                public class MAdapter implements MSpec.Adapter {
                    static int callCount;
                    long n;
                    boolean isFirst = true;
                    public void init(MSpec.State initial) {}
                    public void inc() { %s }
                    public void dec() { n--; }
                    public void observe(MSpec.Check check) { %s isFirst = false; }
                }
                """.formatted(increment, observe);
    }
}
