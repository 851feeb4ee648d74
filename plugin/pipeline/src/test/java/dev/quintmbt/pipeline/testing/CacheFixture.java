package dev.quintmbt.pipeline.testing;

/** A spec named {@code m} of a cache with two slots, whose code chooses the victim, and an adapter for it. */
public final class CacheFixture {
    public static final String BODY = """
            type Result = Done | Hit(int) | Miss
            pure val KEYS = 1.to(3)
            var entries: int -> int
            var lastResult: Result
            def without(key) = entries.keys().exclude(Set(key)).mapBy(other => entries.get(other))
            action init = all { entries' = Map(), lastResult' = Done }
            action store(key: int, value: int): bool = all {
              lastResult' = Done,
              if (entries.keys().contains(key) or entries.keys().size() < 2) entries' = entries.put(key, value)
              else {
                nondet victim = entries.keys().oneOf()
                entries' = without(victim).put(key, value)
              },
            }
            action load(key: int): bool = all {
              entries' = entries,
              lastResult' = if (entries.keys().contains(key)) Hit(entries.get(key)) else Miss,
            }
            action expire = {
              nondet stale = entries.keys().filter(key => key == 3).oneOf()
              all { entries' = without(stale), lastResult' = lastResult }
            }
            action step = {
              nondet key = KEYS.oneOf()
              nondet value = Set(10, 20).oneOf()
              any { store(key, value), load(key), expire }
            }
            invariant bounded = entries.keys().size() <= 2
            """;

    private CacheFixture() {}

    public static TestProject configure(TestProject project) {
        return project.addSpecEntry("returns", "lastResult", "internal", "victim, expire");
    }

    /**
     * Returns the source of {@code MAdapter}, which evicts and expires at random.
     *
     * @param beforeStore statements that run first in {@code store}
     * @param observe the body of {@code observe}
     */
    public static String formatAdapter(String beforeStore, String observe) {
        return """
                public class MAdapter implements MSpec.Adapter {
                  static final Random RANDOM = new Random(1);
                  final Map<Long, Long> entries = new TreeMap<>();
                  public void init(MSpec.State initial) {}
                  public void store(long key, long value) {
                    %s
                    if (!entries.containsKey(key) && entries.size() == 2) {
                      entries.remove(List.copyOf(entries.keySet()).get(RANDOM.nextInt(2)));
                    }
                    entries.put(key, value);
                  }
                  public MSpec.Result load(long key) {
                    if (RANDOM.nextInt(4) == 0) entries.remove(3L);
                    return entries.containsKey(key) ? new MSpec.Result.Hit(entries.get(key)) : new MSpec.Result.Miss();
                  }
                  public void observe(MSpec.Check check) { %s }
                }
                """.formatted(beforeStore, observe);
    }
}
