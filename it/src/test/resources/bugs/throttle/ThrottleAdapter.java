package acme;

import java.util.ArrayList;
import java.util.List;

/** Drives a gate with the named bug, or a correct one for the empty name. It sees only what a caller sees. */
public class ThrottleAdapter implements ThrottleSpec.Adapter {
    public record View(ThrottleSpec.Answer answer, ThrottleSpec.Health health) {}

    private final Gate gate;
    private final List<Gate.Permit> inFlight = new ArrayList<>();
    private ThrottleSpec.Answer answer = new ThrottleSpec.Answer(ThrottleSpec.Verdict.Admitted, Gate.BURST, 0);

    public ThrottleAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ThrottleAdapter(String bug) {
        gate = new Gate(bug);
    }

    @Override
    public void init(ThrottleSpec.State initial) {}

    @Override
    public void request(String client, long cost) {
        Gate.Decision decision = gate.acquire(client, cost);
        if (decision.kind() == Gate.Kind.ALLOWED) {
            inFlight.add(decision.permit());
        }
        answer = new ThrottleSpec.Answer(verdict(decision.kind()), decision.remaining(), decision.retryAfter());
    }

    @Override
    public void finish(long call, boolean success) {
        gate.release(inFlight.remove(Math.toIntExact(call)), success);
    }

    @Override
    public void forceOpen() {
        gate.forceOpen();
    }

    @Override
    public void forceClose() {
        gate.forceClose();
    }

    @Override
    public void tick() {
        gate.tick();
    }

    public View view() {
        return new View(answer, health());
    }

    private static ThrottleSpec.Verdict verdict(Gate.Kind kind) {
        return switch (kind) {
            case ALLOWED -> ThrottleSpec.Verdict.Admitted;
            case THROTTLED -> ThrottleSpec.Verdict.RateLimited;
            case SHED -> ThrottleSpec.Verdict.Unavailable;
        };
    }

    private ThrottleSpec.Health health() {
        return switch (gate.circuit()) {
            case CLOSED -> ThrottleSpec.Health.Up;
            case OPEN -> ThrottleSpec.Health.Down;
            case HALF_OPEN -> ThrottleSpec.Health.Recovering;
        };
    }

    @Override
    public void observe(ThrottleSpec.Check check) {
        View view = view();
        check.answer(view.answer()).health(view.health());
    }

    @Override
    public String toString() {
        return answer + " " + inFlight + " " + gate;
    }
}
