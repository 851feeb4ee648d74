package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.pipeline.testing.TestProject;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A Markdown file. {@code path} is relative to the repository root. */
public record DocumentationPage(String path) {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```\\w*\\R(.*?)^```");

    public Path getFile() {
        return Path.of("..", path);
    }

    public String readText() {
        return TestProject.readText(getFile());
    }

    /** Returns the first fenced code block that contains {@code substring}. */
    public String findSample(String substring) {
        return CODE_BLOCK
                .matcher(readText())
                .results()
                .map(match -> match.group(1))
                .filter(block -> block.contains(substring))
                .findFirst()
                .orElseThrow(() -> new AssertionError(path + " has no sample with: " + substring));
    }

    /**
     * Asserts that {@code output} contains each line of the code block that contains {@code substring}. A line that
     * ends with an ellipsis matches as a prefix.
     */
    public void assertOutputContainsSample(String substring, String output) {
        String normalizedOutput = removeOrderDependentText(output);
        for (String line :
                removeOrderDependentText(findSample(substring)).lines().toList()) {
            assertThat(normalizedOutput)
                    .as("what %s shows", path)
                    .contains(line.strip().replaceFirst("\\.\\.\\.$", ""));
        }
    }

    /** Removes text that depends on which test fails first, because the file system determines the test order. */
    private static String removeOrderDependentText(String text) {
        return text.replaceAll(", trace [\\w-]+:", ":")
                .replaceAll("(Shrunk from|No shorter trace was found)[^.]*\\.", "")
                .replaceAll("-Dtest=\\w+", "-Dtest=");
    }
}
