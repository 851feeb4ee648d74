package acme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Evaluates samples over a sliding window, and notifies the engineers of an on-call rotation. */
final class AlertManager {
    private static final int ENGINEER_COUNT = 3;
    private static final int WINDOW_SIZE = 3;
    private static final int BREACH_THRESHOLD = 2;
    private static final int RECOVERY_SAMPLES = 2;
    private static final int ESCALATION_TICKS = 2;
    private static final int ACKNOWLEDGEMENT_TICKS = 3;
    private static final int SILENCE_TICKS = 3;
    private static final int DEDUPLICATION_SLOTS = 2;

    enum Kind {
        PAGE,
        ESCALATION,
        RESOLUTION
    }

    record Notification(Kind kind, String monitor, int engineer) {}

    private enum Condition {
        HEALTHY,
        FIRING,
        ACKNOWLEDGED
    }

    private static final class Monitor {
        final String name;
        final boolean[] samples = new boolean[WINDOW_SIZE];
        final Set<Long> deadlines = new TreeSet<>();
        /** Runs over twice the window size, so that its upper half marks every second cycle. */
        int writeIndex;

        int breachCount;
        int healthyStreak;
        Condition condition = Condition.HEALTHY;
        int acknowledgedBy;
        long silencedUntil;

        Monitor(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return List.of(
                            Arrays.toString(samples),
                            deadlines,
                            writeIndex,
                            breachCount,
                            healthyStreak,
                            condition,
                            acknowledgedBy,
                            silencedUntil)
                    .toString();
        }
    }

    private final String bug;
    private final Map<String, Monitor> monitors = new TreeMap<>();
    private final List<Notification> outbox = new ArrayList<>();
    /** The most recent incidents that have paged, indexed by incident number modulo the slot count. */
    private final long[] pagedIncidents = new long[DEDUPLICATION_SLOTS];

    private long incidentCount;
    private int onCall;
    private long now;

    AlertManager(String bug, List<String> names) {
        this.bug = bug;
        names.forEach(name -> monitors.put(name, new Monitor(name)));
    }

    void report(String name, boolean breach) {
        Monitor monitor = monitors.get(name);
        addSample(monitor, breach);
        if (monitor.condition == Condition.HEALTHY) {
            if (monitor.breachCount >= BREACH_THRESHOLD) {
                openIncident(monitor);
            }
        } else if (bug.equals("resolves-below-threshold")
                ? monitor.breachCount < BREACH_THRESHOLD
                : monitor.healthyStreak >= RECOVERY_SAMPLES) {
            resolveIncident(monitor);
        } else if (bug.equals("breach-restarts-escalation") && breach && monitor.condition == Condition.FIRING) {
            restartTimer(monitor, ESCALATION_TICKS);
        }
    }

    boolean acknowledge(String name) {
        Monitor monitor = monitors.get(name);
        if (monitor.condition != Condition.FIRING) {
            if (bug.equals("rejected-acknowledgement-extends-timer") && monitor.condition == Condition.ACKNOWLEDGED) {
                restartTimer(monitor, ACKNOWLEDGEMENT_TICKS);
            }
            return false;
        }
        monitor.condition = Condition.ACKNOWLEDGED;
        monitor.acknowledgedBy = onCall;
        if (!bug.equals("acknowledgement-keeps-escalation-timer")) {
            monitor.deadlines.clear();
        }
        monitor.deadlines.add(now + ACKNOWLEDGEMENT_TICKS);
        return true;
    }

    boolean silence(String name) {
        Monitor monitor = monitors.get(name);
        boolean isAccepted = monitor.silencedUntil <= now;
        if (isAccepted || bug.equals("rejected-silence-extends-silence")) {
            monitor.silencedUntil = now + SILENCE_TICKS;
        }
        return isAccepted;
    }

    void rotate() {
        onCall = (onCall + 1) % ENGINEER_COUNT;
    }

    void tick() {
        now++;
        for (Monitor monitor : monitors.values()) {
            boolean isDue = monitor.deadlines.remove(now);
            if (isDue && monitor.condition == Condition.ACKNOWLEDGED) {
                monitor.condition = Condition.FIRING;
                restartTimer(monitor, ESCALATION_TICKS);
                sendNotification(
                        monitor, Kind.PAGE, bug.equals("repage-ignores-rotation") ? monitor.acknowledgedBy : onCall);
            } else if (isDue && monitor.condition == Condition.FIRING) {
                int secondary = bug.equals("secondary-does-not-wrap")
                        ? Math.min(onCall + 1, ENGINEER_COUNT - 1)
                        : (onCall + 1) % ENGINEER_COUNT;
                sendNotification(monitor, Kind.ESCALATION, secondary);
            } else if (monitor.silencedUntil == now && monitor.condition == Condition.FIRING) {
                sendNotification(monitor, Kind.PAGE, onCall);
            }
        }
    }

    private void addSample(Monitor monitor, boolean breach) {
        int index = monitor.writeIndex % WINDOW_SIZE;
        boolean skipsEviction = bug.equals("wrapped-window-counts-as-empty") && monitor.writeIndex < WINDOW_SIZE;
        if (monitor.samples[index] && !skipsEviction) {
            monitor.breachCount--;
        }
        monitor.samples[index] = breach;
        monitor.breachCount += breach ? 1 : 0;
        monitor.healthyStreak = breach ? 0 : Math.min(monitor.healthyStreak + 1, RECOVERY_SAMPLES);
        monitor.writeIndex = (monitor.writeIndex + 1) % (2 * WINDOW_SIZE);
    }

    private void openIncident(Monitor monitor) {
        monitor.condition = Condition.FIRING;
        monitor.deadlines.add(now + ESCALATION_TICKS);
        long incident = ++incidentCount;
        int slot = (int) (incident % DEDUPLICATION_SLOTS);
        boolean isDuplicate = bug.equals("deduplication-ignores-incident-number")
                ? pagedIncidents[slot] != 0
                : pagedIncidents[slot] == incident;
        pagedIncidents[slot] = incident;
        if (!isDuplicate) {
            sendNotification(monitor, Kind.PAGE, onCall);
        }
    }

    private void resolveIncident(Monitor monitor) {
        monitor.condition = Condition.HEALTHY;
        if (!bug.equals("timer-survives-resolution")) {
            monitor.deadlines.clear();
        }
        sendNotification(monitor, Kind.RESOLUTION, onCall);
    }

    private void restartTimer(Monitor monitor, int ticks) {
        monitor.deadlines.clear();
        monitor.deadlines.add(now + ticks);
    }

    private void sendNotification(Monitor monitor, Kind kind, int engineer) {
        boolean isSilenced = bug.equals("silence-covers-all-monitors")
                ? monitors.values().stream().anyMatch(other -> other.silencedUntil > now)
                : monitor.silencedUntil > now;
        if (!isSilenced || (bug.equals("resolution-ignores-silence") && kind == Kind.RESOLUTION)) {
            outbox.add(new Notification(kind, monitor.name, engineer));
        }
    }

    /** Returns the notifications sent since the previous call. */
    List<Notification> drainOutbox() {
        List<Notification> notifications = List.copyOf(outbox);
        outbox.clear();
        return notifications;
    }

    @Override
    public String toString() {
        return List.of(now, onCall, incidentCount, Arrays.toString(pagedIncidents), monitors)
                .toString();
    }
}
