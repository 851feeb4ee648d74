package dev.quintmbt.pipeline.settings;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Parses setting values from layers of strings. The first layer that defines a key takes precedence. */
public final class LayeredSettings {
    private static final Pattern DURATION =
            Pattern.compile("(\\d{1,9})\\s*(ms|s|sec|seconds?|m|min|minutes?|h|hours?)?");

    private static final Pattern PROPERTY_REFERENCE = Pattern.compile("\\$\\{[^}]*}");

    private final List<Map<String, String>> layers;

    public LayeredSettings(List<Map<String, String>> layers) {
        this.layers = layers;
    }

    /** Returns the first non-blank value of {@code setting}, or null if there is none. */
    public @Nullable String getString(Setting setting) {
        return listValues(setting).findFirst().orElse(null);
    }

    /** Returns the union of the list items of {@code setting} in all layers. */
    public List<String> getMergedList(Setting setting) {
        return splitList(listValues(setting).collect(joining(",")));
    }

    private Stream<String> listValues(Setting setting) {
        return layers.stream()
                .map(layer -> requireResolved(
                        setting, layer.getOrDefault(setting.getKey(), "").strip()))
                .filter(text -> !text.isEmpty());
    }

    /** Rejects a reference to an undefined property, which Maven leaves uninterpolated or treats as no value. */
    private static String requireResolved(Setting setting, String text) {
        Matcher reference = PROPERTY_REFERENCE.matcher(text);
        if (reference.find()) {
            throw new SpecException("The setting " + setting.getKey() + " uses " + reference.group()
                    + ", which is not defined. Define that property, with an empty value for none.");
        }
        return text;
    }

    public String getString(Setting setting, String defaultValue) {
        return Objects.requireNonNullElse(getString(setting), defaultValue);
    }

    /** Returns the distinct items of {@code setting}, separated by commas or whitespace. */
    public List<String> getList(Setting setting) {
        return splitList(getString(setting, ""));
    }

    private static List<String> splitList(String text) {
        return Stream.of(text.split("[,\\s]+", -1))
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
    }

    public int getInt(Setting setting, int min, int max, int defaultValue) {
        String text = getString(setting);
        if (text == null) {
            return defaultValue;
        }
        String digits = text.replace("_", "");
        if (!digits.matches("\\d{1,10}") || Long.parseLong(digits) < min || Long.parseLong(digits) > max) {
            throw createInvalidValueError(setting, "an integer from " + min + " to " + max);
        }
        return Integer.parseInt(digits);
    }

    public boolean getBoolean(Setting setting, boolean defaultValue) {
        String text = getString(setting, String.valueOf(defaultValue));
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw createInvalidValueError(setting, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    public <E extends Enum<E>> E getEnum(Setting setting, E defaultValue) {
        String text = getString(setting, defaultValue.name());
        List<E> options = List.of(defaultValue.getDeclaringClass().getEnumConstants());
        return options.stream()
                .filter(option -> option.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> createInvalidValueError(
                        setting,
                        options.stream()
                                .map(option -> option.name().toLowerCase(Locale.ROOT))
                                .collect(joining(", ", "one of ", ""))));
    }

    /** Parses {@code setting} as a duration. The default unit is seconds. */
    public Duration getDuration(Setting setting, Duration defaultValue) {
        String text = getString(setting);
        if (text == null) {
            return defaultValue;
        }
        Matcher matcher = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw createInvalidValueError(setting, "a duration such as 500ms, 90s, 5m or 1h");
        }
        long amount = Long.parseLong(matcher.group(1));
        String unit = Objects.requireNonNullElse(matcher.group(2), "s");
        return unit.equals("ms")
                ? Duration.ofMillis(amount)
                : Duration.ofSeconds(amount * (unit.startsWith("h") ? 3600 : unit.startsWith("m") ? 60 : 1));
    }

    /** Returns {@code setting} as a package name or a simple or qualified class name; null if it is unset. */
    public @Nullable String getJavaName(Setting setting) {
        String text = getString(setting);
        if (text != null && !SourceVersion.isName(text)) {
            throw createInvalidValueError(setting, "a Java name such as com.acme.booking");
        }
        return text;
    }

    public SpecException createInvalidValueError(Setting setting, String expected) {
        return new SpecException("The setting " + setting.getKey() + " is \"" + getString(setting, "")
                + "\", but must be " + expected + ".");
    }
}
