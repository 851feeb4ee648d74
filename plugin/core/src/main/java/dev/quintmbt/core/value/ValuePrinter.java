package dev.quintmbt.core.value;

import dev.quintmbt.core.Strings;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** Writes values as Quint expressions. */
public final class ValuePrinter {
    private static final int DEFAULT_MAX_LENGTH = 200;

    private final StringBuilder text = new StringBuilder();
    private final int maxLength;
    private final UnaryOperator<String> constructorNames;

    private ValuePrinter(int maxLength, UnaryOperator<String> constructorNames) {
        this.maxLength = maxLength;
        this.constructorNames = constructorNames;
    }

    public static String print(Value value) {
        return print(value, UnaryOperator.identity());
    }

    /** Prints {@code value}. {@code constructorNames} maps each variant label to its name in the target scope. */
    public static String print(Value value, UnaryOperator<String> constructorNames) {
        return new ValuePrinter(Integer.MAX_VALUE, constructorNames)
                .writeValue(value)
                .text
                .toString();
    }

    /** Prints {@code value} for a message: on one line, and truncated if it is long. */
    public static String printAbbreviated(Value value) {
        return printAbbreviated(value, DEFAULT_MAX_LENGTH);
    }

    public static String printAbbreviated(Value value, int maxLength) {
        String text = new ValuePrinter(maxLength, UnaryOperator.identity())
                .writeValue(value)
                .text
                .toString();
        return Strings.toSingleLine(Strings.abbreviate(text, maxLength));
    }

    private ValuePrinter writeValue(Value value) {
        switch (value) {
            case BoolValue _ -> text.append(BoolValue.isTrue(value));
            case IntValue number -> text.append(number.toDecimalString());
            case StrValue string -> text.append('"').append(string.getText()).append('"');
            case TupleValue tuple -> writeItems(tuple.items.length == 1 ? "Tup(" : "(", tuple.items, ")");
            case ListValue list -> writeItems("[", list.items, "]");
            case RecordValue record ->
                writeDelimited("{ ", record.items.length, " }", i -> {
                    text.append(record.getNames()[i]).append(": ");
                    writeValue(record.items[i]);
                });
            case VariantValue variant -> {
                text.append(constructorNames.apply(variant.getLabel()));
                if (variant.hasPayload()) {
                    writeItems("(", new Value[] {variant.getPayload()}, ")");
                }
            }
            case MapValue map ->
                writeDelimited("Map(", map.getSize(), ")", i -> {
                    writeValue(map.getKeys().elements[i]).text.append(" -> ");
                    writeValue(map.getValue(i));
                });
            case LazySet set
            when set.getCount() > 10_000 -> {
                text.append(set.getOperatorName());
                if (set.getOperands().length > 0) {
                    writeItems("(", set.getOperands(), ")");
                }
            }
            case SetValue set -> writeItems("Set(", set.getElements(), ")");
        }
        return this;
    }

    private void writeItems(String open, Value[] items, String close) {
        writeDelimited(open, items.length, close, i -> writeValue(items[i]));
    }

    private void writeDelimited(String open, int count, String close, IntConsumer itemWriter) {
        text.append(open);
        for (int i = 0; i < count && text.length() <= maxLength; i++) {
            text.append(i == 0 ? "" : ", ");
            itemWriter.accept(i);
        }
        text.append(close);
    }
}
