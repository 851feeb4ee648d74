package dev.quintmbt.core.linearizability;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.action.AdapterMethod;
import dev.quintmbt.core.action.AdapterSignature;
import dev.quintmbt.core.conformance.StepTypeChecker;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.trace.ItfValueParser;
import dev.quintmbt.core.trace.LogEntry;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.Value;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a history file: one JSON event to a line, in real-time order, with Jepsen's event types. */
public final class HistoryReader {
    private static final List<String> FIELDS = List.of("process", "type", "action", "args", LogEntry.RESULT);
    private static final List<String> TYPES = List.of("invoke", "ok", "fail", "info");

    private final Model model;
    private final AdapterSignature signature;
    private final StepTypeChecker typeChecker;
    private final List<Operation> operations = new ArrayList<>();
    private final Map<String, Integer> pendingIndices = new HashMap<>();
    private int previousLine;

    private static final class Event {
        @Nullable
        String process;

        @Nullable
        String type;

        @Nullable
        String action;

        @Nullable
        Value result;

        Map<String, Value> arguments = Map.of();
        final Map<String, Value> otherFields = new HashMap<>();
    }

    private HistoryReader(TransitionReplayer replayer) {
        this.model = replayer.getModel();
        this.signature = replayer.getLabeler().getSignature();
        this.typeChecker = new StepTypeChecker(model, signature);
    }

    /**
     * Returns the operations, whose times are line numbers.
     *
     * @throws SpecException with {@code file}, the line and the cause, if the history is malformed
     */
    public static List<Operation> read(String file, InputStream bytes, TransitionReplayer replayer) {
        HistoryReader reader = new HistoryReader(replayer);
        ItfValueParser.readAll(file, bytes, parser -> {
            int line = parser.getLineNumber();
            Event event = readEvent(parser);
            try {
                reader.addEvent(event, line);
            } catch (SpecException e) {
                throw new SpecException(file + ":" + line + ": " + e.getMessage(), e);
            }
            return reader;
        });
        return reader.operations;
    }

    private static Event readEvent(ItfValueParser parser) {
        Event event = new Event();
        parser.readObject(name -> {
            switch (name) {
                case "process" -> event.process = parser.isAtNull() ? null : parser.readText();
                case "type" -> event.type = parser.readText();
                case "action" -> event.action = parser.readText();
                case "args" -> event.arguments = parser.readFields();
                case LogEntry.RESULT -> event.result = parser.isAtNull() ? null : parser.readValue();
                default -> parser.readOptionalValue().ifPresent(value -> event.otherFields.put(name, value));
            }
        });
        return event;
    }

    private void addEvent(Event event, int line) {
        if (event.process == null || event.type == null) {
            throw new SpecException("An event needs a \"process\" and a \"type\".");
        } else if (!TYPES.contains(event.type)) {
            throw new SpecException(
                    "There is no event type \"" + event.type + "\". " + Strings.formatSuggestion(event.type, TYPES));
        } else if (line == previousLine) {
            throw new SpecException("The line has two events. Write one to a line.");
        }
        previousLine = line;
        if (event.type.equals("invoke")) {
            addInvocation(event.process, event, line);
        } else {
            addCompletion(event.process, event.type, event, line);
        }
    }

    private void addInvocation(String process, Event event, int line) {
        Integer pendingIndex = pendingIndices.put(process, operations.size());
        if (pendingIndex != null) {
            throw new SpecException("Process " + process + " invokes a call while its call of line "
                    + operations.get(pendingIndex).invokedAt()
                    + " is running. End that with an \"ok\", \"fail\" or \"info\" event, or use another process.");
        } else if (event.action == null) {
            throw new SpecException("An \"invoke\" event needs an \"action\".");
        } else if (event.result != null) {
            throw new SpecException("An \"invoke\" event has no \"result\". Put it in the call's \"ok\" event.");
        }
        LogEntry entry = new LogEntry(event.action, event.arguments, Map.of(), event.otherFields);
        Call call = typeChecker.coerceCall(new Call(Call.Kind.ACTION, event.action, event.arguments), false);
        if (call.arguments().size()
                < signature.findMethod(call.action()).orElseThrow().parameters().size()) {
            event.otherFields.forEach((name, value) -> typeChecker
                    .explainMisplacedField(entry, name, value)
                    .ifPresent(advice -> {
                        throw new SpecException("The field \"" + name + "\" would not be checked, but " + advice
                                + ", or rename the field.");
                    }));
        }
        operations.add(new Operation(process, call, Operation.Outcome.UNKNOWN, line, Operation.NEVER));
    }

    private void addCompletion(String process, String type, Event event, int line) {
        Integer index = pendingIndices.remove(process);
        if (index == null) {
            throw new SpecException(
                    "Process " + process + " has no running call that this \"" + type + "\" event could end.");
        }
        Operation invoked = operations.get(index);
        if (event.action != null && !event.action.equals(invoked.call().action())) {
            throw new SpecException("The event ends " + event.action + ", but process " + process + " invoked "
                    + invoked.call() + " at line " + invoked.invokedAt() + ".");
        }
        if (type.equals("ok")) {
            operations.set(
                    index,
                    new Operation(
                            process,
                            addResult(invoked.call(), event),
                            Operation.Outcome.RETURNED,
                            invoked.invokedAt(),
                            line));
        } else if (type.equals("fail")) {
            operations.set(
                    index, new Operation(process, invoked.call(), Operation.Outcome.FAILED, invoked.invokedAt(), line));
        }
    }

    private Call addResult(Call call, Event event) {
        if (event.result != null && model.methodOptions().returns().isEmpty()) {
            throw new SpecException(
                    "The event has a \"result\", which nothing would check. Name the spec's variable for it in the setting returns.");
        }
        AdapterMethod method = signature.findMethod(call.action()).orElseThrow();
        if (event.result == null && method.getReturnedVariable() != null) {
            for (String name : event.otherFields.keySet()) {
                if (name.matches("(?i)value|return(s|ed)?|output|reply|response")
                        || Strings.findNearest(name, FIELDS).equals(Optional.of(LogEntry.RESULT))) {
                    throw new SpecException("The field \"" + name
                            + "\" would not be checked. Write the call's result as \"result\", or rename the field.");
                }
            }
        }
        return call.withResult(typeChecker.coerceResult(method, event.result));
    }
}
