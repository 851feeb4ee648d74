package dev.quintmbt.core.store;

import dev.quintmbt.core.Shell;

/**
 * The build metadata that the generated tests of one spec read.
 *
 * @param outputDirectory the spec's output directory, relative to this file's copy on the class path
 * @param report the path of the report, relative to the project
 * @param module the Maven module's artifactId; empty in a single-module build
 * @param profiles the command-line options that activate the same profiles
 * @param options the command-line options that reproduce the traces, such as a randomly chosen seed
 * @param properties the names of the build's other options, without their values
 */
public record ReplayDescriptor(
        String outputDirectory,
        String report,
        String module,
        String profiles,
        String options,
        String properties,
        AdapterDescriptor adapter) {
    public static final String FILE = "replay.json";

    /** The system property that is true if the build prints each failure in full after the tests. */
    public static final String BRIEF_FAILURES_PROPERTY = "quint.briefFailures";

    public String formatPinCommand(String spec, String trace) {
        return "mvn quint:pin " + Shell.formatProperty("quint.only", spec) + " "
                + Shell.formatProperty("quint.trace", trace) + formatProjectOptions();
    }

    public String formatRerunHint(String testClass) {
        return "Rerun: " + formatRerunCommand(testClass)
                + (properties.isEmpty() ? "" : "\n  with " + properties + " as before");
    }

    public String formatCheckCommand(String spec) {
        return "mvn quint:check " + Shell.formatProperty("quint.only", spec) + options + formatProjectOptions();
    }

    public String formatRerunCommand(String testClass) {
        // Sibling modules have to be built too, and have no such test.
        boolean usesFailsafe = testClass.endsWith("IT");
        String allowNoTests =
                Shell.formatProperty((usesFailsafe ? "failsafe" : "surefire") + ".failIfNoSpecifiedTests", false);
        return (usesFailsafe ? "mvn verify " : "mvn test ")
                + Shell.formatProperty(usesFailsafe ? "it.test" : "test", testClass)
                + options
                + formatProjectOptions()
                + (module.isEmpty() ? "" : " -am " + allowNoTests);
    }

    private String formatProjectOptions() {
        return profiles + (module.isEmpty() ? "" : " -pl :" + module);
    }
}
