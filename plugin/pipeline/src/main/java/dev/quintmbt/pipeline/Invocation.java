package dev.quintmbt.pipeline;

import dev.quintmbt.core.Shell;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The options of this Maven invocation that a suggested command must repeat.
 *
 * @param hasSiblings whether the build has other modules
 * @param profiles the {@code -P} option with a leading space; empty if no profile was specified
 * @param properties the user's {@code -D} options, without their values, which may be secrets
 */
public record Invocation(boolean hasSiblings, String profiles, String properties) {
    /** Matches the properties that configure this plugin, Maven, an IDE or test selection. */
    private static final Pattern TOOL_PROPERTY =
            Pattern.compile("(quint|maven|aether|session|surefire|failsafe|style|idea)\\..*"
                    + "|test|it\\.test|groups|excludedGroups|skipTests|skipITs");

    /** @param properties the names of all properties set on the command line */
    public static Invocation of(
            boolean hasSiblings,
            List<String> activeProfiles,
            List<String> inactiveProfiles,
            Collection<String> properties) {
        List<String> profiles = new ArrayList<>(new TreeSet<>(activeProfiles));
        for (String profile : new TreeSet<>(inactiveProfiles)) {
            profiles.add("!" + profile);
        }
        List<String> userOptions = new ArrayList<>();
        for (String name : new TreeSet<>(properties)) {
            if (!TOOL_PROPERTY.matcher(name).matches()) {
                userOptions.add("-D" + name);
            }
        }
        return new Invocation(
                hasSiblings,
                profiles.isEmpty() ? "" : " " + Shell.quote("-P" + String.join(",", profiles)),
                String.join(", ", userOptions));
    }
}
