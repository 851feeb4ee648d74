package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Records the choices and events on the current path of an evaluation. Logging is optional. */
public final class EvaluationLog {
    private final List<Choice> choices = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private IntConsumer guardListener = guard -> {};

    /** An event of an evaluation. */
    public sealed interface Entry {}

    /** A {@code Term.Instrumented} was evaluated. */
    public record Marker(Object tag, List<Value> values) implements Entry {}

    /** A run transitioned to {@code state}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record StateReached(Value[] state) implements Entry {}

    /** An action under {@code fail} was not enabled. */
    public record ActionRefused() implements Entry {}

    public record DebugOutput(String line) implements Entry {}

    /** The nested {@code val} in {@code slot} was evaluated, and wrote its entries, on the current path. */
    record SlotEvaluated(int slot) implements Entry {}

    /** The sizes of the log before a choice. Backtracking truncates the log to them. */
    record Checkpoint(int choiceCount, int entryCount) {
        static final Checkpoint START = new Checkpoint(0, 0);

        static Checkpoint of(@Nullable EvaluationLog log) {
            return log == null ? START : new Checkpoint(log.choices.size(), log.entries.size());
        }
    }

    /** Returns the choices on the most recently evaluated path. */
    public List<Choice> getChoices() {
        return choices;
    }

    public List<Entry> getEntries() {
        return entries;
    }

    /** Sets the listener for the id of each false guard, and of each {@code nondet} with an empty domain. */
    public void setFailedGuardListener(IntConsumer listener) {
        guardListener = listener;
    }

    public static List<Marker> extractMarkers(List<Entry> entries) {
        List<Marker> markers = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry instanceof Marker marker) {
                markers.add(marker);
            }
        }
        return markers;
    }

    public static List<String> extractDebugLines(List<Entry> entries) {
        return entries.stream()
                .filter(DebugOutput.class::isInstance)
                .map(entry -> ((DebugOutput) entry).line())
                .toList();
    }

    void notifyFailedGuard(int id) {
        guardListener.accept(id);
    }

    /** Discards everything after {@code checkpoint}, and appends a choice. */
    void recordChoice(Checkpoint checkpoint, int site, Value value) {
        while (choices.size() > checkpoint.choiceCount()) {
            choices.removeLast();
        }
        while (entries.size() > checkpoint.entryCount()) {
            entries.removeLast();
        }
        choices.add(new Choice(site, value));
    }
}
