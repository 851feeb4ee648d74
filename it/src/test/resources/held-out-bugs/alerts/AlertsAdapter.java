package acme;

import java.util.List;

/** Drives an alert manager with the named bug, or a correct one for the empty name. */
public class AlertsAdapter implements AlertsSpec.Adapter {
    private final AlertManager manager;
    private AlertsSpec.Outcome outcome = new AlertsSpec.Outcome(true, List.of());

    public AlertsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public AlertsAdapter(String bug) {
        manager = new AlertManager(bug, List.of("db", "web"));
    }

    @Override
    public void init(AlertsSpec.State initial) {}

    @Override
    public void report(String name, boolean breach) {
        manager.report(name, breach);
        recordResult(true);
    }

    @Override
    public void acknowledge(String name) {
        recordResult(manager.acknowledge(name));
    }

    @Override
    public void silence(String name) {
        recordResult(manager.silence(name));
    }

    @Override
    public void rotate() {
        manager.rotate();
        recordResult(true);
    }

    @Override
    public void tick() {
        manager.tick();
        recordResult(true);
    }

    @Override
    public void observe(AlertsSpec.Check check) {
        check.outcome(view());
    }

    private void recordResult(boolean isAccepted) {
        outcome = new AlertsSpec.Outcome(
                isAccepted,
                manager.drainOutbox().stream()
                        .map(AlertsAdapter::toSpecNotification)
                        .toList());
    }

    private static AlertsSpec.Notification toSpecNotification(AlertManager.Notification notification) {
        AlertsSpec.Kind kind = switch (notification.kind()) {
            case PAGE -> AlertsSpec.Kind.Page;
            case ESCALATION -> AlertsSpec.Kind.Escalation;
            case RESOLUTION -> AlertsSpec.Kind.Resolution;
        };
        return new AlertsSpec.Notification(kind, notification.monitor(), notification.engineer());
    }

    public AlertsSpec.Outcome view() {
        return outcome;
    }

    @Override
    public String toString() {
        return manager.toString();
    }
}
