package dev.quintmbt.it.bench;

/** Generates projects of any size from copies of a spec that stores values in a map, each with an adapter. */
final class MapSpecs {
    private MapSpecs() {}

    static TimedProject createProject(int specCount, int entryCount) {
        TimedProject project = TimedProject.createWithPlugin("maps-" + specCount + "-" + entryCount, "");
        for (int i = 0; i < specCount; i++) {
            project.writeFile("src/test/quint/m" + i + ".qnt", formatSpec(i, entryCount))
                    .writeFile("src/test/java/acme/M" + i + "Adapter.java", formatAdapter(i));
        }
        return project;
    }

    /** A map of distinct integers, of which each step increments one. */
    static TimedProject createCounterProject(int entryCount) {
        return TimedProject.createWithPlugin("counters-" + entryCount, "")
                .writeFile("src/test/quint/c.qnt", """
                        module c {
                          var counts: int -> int
                          action init = counts' = 1.to(%d).mapBy(key => key)
                          action bump(key: int): bool = counts' = counts.setBy(key, count => count + 1)
                          action step = { nondet key = 1.to(3).oneOf()  bump(key) }
                          invariant positive = counts.get(1) > 0
                        }
                        """.formatted(entryCount))
                .writeFile("src/test/java/acme/CAdapter.java", """
                        package acme;
                        public class CAdapter implements CSpec.Adapter {
                            private final java.util.Map<Long, Long> counts = new java.util.HashMap<>();
                            public void init(CSpec.State initial) { counts.putAll(initial.counts()); }
                            public void bump(long key) { counts.merge(key, 1L, Long::sum); }
                            public void observe(CSpec.Check check) { check.counts(counts); }
                        }
                        """);
    }

    static String formatSpec(int specIndex, int entryCount) {
        return """
                module m%d {
                  var cells: int -> int
                  action init = cells' = 1.to(%d).mapBy(_ => 0)
                  action store(key: int, value: int): bool = cells' = cells.set(key, value)
                  action step = { nondet key = cells.keys().oneOf()  nondet value = 0.to(1).oneOf()  store(key, value) }
                  invariant small = cells.get(1) <= 1
                }
                """.formatted(specIndex, entryCount);
    }

    private static String formatAdapter(int specIndex) {
        return """
                package acme;
                public class M%1$dAdapter implements M%1$dSpec.Adapter {
                    private final java.util.Map<Long, Long> cells = new java.util.HashMap<>();
                    public void init(M%1$dSpec.State initial) { cells.putAll(initial.cells()); }
                    public void store(long key, long value) { cells.put(key, value); }
                    public void observe(M%1$dSpec.Check check) { check.cells(cells); }
                }
                """.formatted(specIndex);
    }
}
