package acme;

import java.util.HashMap;
import java.util.Map;

/** Looks its enum keys up in the map that {@code init} was given. */
public class TallyAdapter implements TallySpec.Adapter {
    private final boolean usesLock;
    private final Map<TallySpec.Color, Long> votes = new HashMap<>();

    public TallyAdapter() {
        this(true);
    }

    TallyAdapter(boolean usesLock) {
        this.usesLock = usesLock;
    }

    @Override
    public void init(TallySpec.State initial) {
        for (TallySpec.Color color : TallySpec.Color.values()) {
            votes.put(color, initial.votes().get(color).longValue());
        }
    }

    @Override
    public long vote(TallySpec.Color color) {
        synchronized (usesLock ? this : new Object()) {
            long count = votes.get(color) + 1;
            votes.put(color, count);
            return count;
        }
    }

    @Override
    public void observe(TallySpec.Check check) {
        check.votes(votes);
    }
}
