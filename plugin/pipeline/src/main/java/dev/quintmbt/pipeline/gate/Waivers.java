package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parsed {@code waivers.txt}: waivers of obligations and acknowledgements of requirements.
 *
 * @param name the file's path, relative to the project
 */
public record Waivers(String name, boolean exists, List<Entry> entries) {
    static final String VERSION = "1";

    private static final Pattern FIELD =
            Pattern.compile("(?i)(version|spec|obligation|requirement|hash|reason)\\s*:(.*)");

    /** The fields of one entry, by name in lower case. */
    public record Entry(int line, Map<String, String> fields) {
        String get(String field) {
            return fields.getOrDefault(field, "");
        }

        boolean isAcknowledgement() {
            return fields.containsKey("requirement");
        }

        boolean waivesObligation(String spec, String obligation) {
            return get("spec").equals(spec)
                    && get("obligation").replaceAll("\\s", "").equals(obligation.replaceAll("\\s", ""));
        }

        /** Whether {@code field} cannot belong to this entry, and so starts the next one. */
        private boolean endsBefore(String field) {
            boolean isWaiver = fields.containsKey("spec") || fields.containsKey("obligation");
            return fields.containsKey(field)
                    || (field.equals("requirement") && isWaiver)
                    || (isAcknowledgement() && !field.equals("hash"));
        }
    }

    /** @throws SpecException with the line number, if {@code lines} is malformed */
    static Waivers parse(String name, List<String> lines) {
        List<Entry> entries = new ArrayList<>();
        String previousField = "";
        for (int lineNumber = 1; lineNumber <= lines.size(); lineNumber++) {
            // Entries are pasted from Maven's output.
            String line = lines.get(lineNumber - 1)
                    .strip()
                    .replaceFirst("^\\[ERROR]", "")
                    .strip();
            Matcher field = FIELD.matcher(line);
            if (line.isEmpty() || line.startsWith("#")) {
                previousField = line.isEmpty() ? previousField : "";
            } else if (!field.matches()) {
                if (!previousField.equals("reason")) {
                    throw new SpecException(name + ":" + lineNumber
                            + ": Expected spec:, obligation:, hash:, reason: or requirement:, not: "
                            + Strings.abbreviate(line, 80));
                }
                entries.getLast()
                        .fields()
                        .merge(
                                previousField,
                                line,
                                (existing, continuation) -> (existing + " " + continuation).strip());
            } else {
                previousField = field.group(1).toLowerCase(Locale.ROOT);
                String value = field.group(2).strip();
                if (!previousField.equals("version")) {
                    if (entries.isEmpty() || entries.getLast().endsBefore(previousField)) {
                        entries.add(new Entry(lineNumber, new HashMap<>()));
                    }
                    entries.getLast().fields().put(previousField, value);
                } else if (!value.equals(VERSION)) {
                    throw new SpecException(name + ":" + lineNumber + ": The file has format version " + value
                            + ", and this release reads version " + VERSION + ". Upgrade quint-maven-plugin.");
                }
            }
        }
        for (Entry entry : entries) {
            for (String requiredField : entry.isAcknowledgement()
                    ? List.of("requirement", "hash")
                    : List.of("spec", "obligation", "hash")) {
                if (entry.get(requiredField).isEmpty()) {
                    throw new SpecException(
                            name + ":" + entry.line() + ": The entry that starts here has no " + requiredField + ".");
                }
            }
        }
        return new Waivers(name, true, entries);
    }

    String formatLocation(Entry entry) {
        return name + ":" + entry.line();
    }
}
