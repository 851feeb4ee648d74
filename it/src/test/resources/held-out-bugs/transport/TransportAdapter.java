package acme;

import java.util.List;

/** Drives a stream sender with the named bug, or a correct one for the empty name. */
public class TransportAdapter implements TransportSpec.Adapter {
    private final StreamSender sender;
    private boolean accepted = true;
    private List<Long> sent = List.of();

    public TransportAdapter() {
        this(System.getProperty("bug", ""));
    }

    public TransportAdapter(String bug) {
        sender = new StreamSender(bug);
    }

    @Override
    public void init(TransportSpec.State initial) {}

    @Override
    public void write(long payload) {
        recordResult(sender.write(payload));
    }

    @Override
    public void acknowledge(long count) {
        recordResult(sender.receiveAck(sender.computeAckSequence(Math.toIntExact(count))));
    }

    @Override
    public void updateWindow(long segments) {
        sender.updateWindow(Math.toIntExact(segments));
        recordResult(true);
    }

    @Override
    public void shutdown() {
        sender.shutdown();
        recordResult(true);
    }

    @Override
    public void reconnect() {
        sender.reconnect();
        recordResult(true);
    }

    @Override
    public void tick() {
        sender.tick();
        recordResult(true);
    }

    @Override
    public void observe(TransportSpec.Check check) {
        check.output(view());
    }

    private void recordResult(boolean isAccepted) {
        accepted = isAccepted;
        sent = sender.drainTransmitted();
    }

    public TransportSpec.Output view() {
        TransportSpec.Phase phase = switch (sender.getPhase()) {
            case OPEN -> TransportSpec.Phase.Open;
            case CLOSING -> TransportSpec.Phase.Closing;
            case CLOSED -> TransportSpec.Phase.Closed;
            case ABORTED -> TransportSpec.Phase.Aborted;
        };
        return new TransportSpec.Output(accepted, phase, sender.getBufferedCount(), sent);
    }

    @Override
    public String toString() {
        return sender.toString();
    }
}
