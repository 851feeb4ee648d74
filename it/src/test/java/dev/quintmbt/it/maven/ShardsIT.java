package dev.quintmbt.it.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests builds that each replay one shard, and the build that merges their results. */
class ShardsIT {
    private static final String[] MERGE_ARGUMENTS = {
        "generate-test-sources", "quint:report", "quint:gate", "-Dquint.results=shards"
    };

    @TempDir
    Path tempDirectory;

    @Test
    void mergePassesOnlyWithEveryShard() throws IOException {
        MavenProject first = MavenProject.copyCounterExample(tempDirectory.resolve("first"));
        MavenProject second = MavenProject.copyCounterExample(tempDirectory.resolve("second"));
        MavenProject merge = MavenProject.copyCounterExample(tempDirectory.resolve("merge"));

        assertThat(first.expectBuildSuccess("verify", "-Dquint.shard=1/2"))
                .contains("2 passed, 1 left to other shards.");
        MavenProject.copyDirectory(first.resolvePath("target/quint"), merge.resolvePath("shards/1"));
        assertThat(merge.expectBuildFailure(MERGE_ARGUMENTS))
                .contains("1 generated test did not run", "the results of every shard");

        assertThat(second.expectBuildSuccess("verify", "-Dquint.shard=2/2"))
                .contains("1 passed, 2 left to other shards.");
        MavenProject.copyDirectory(second.resolvePath("target/quint"), merge.resolvePath("shards/2"));
        assertThat(merge.expectBuildSuccess(MERGE_ARGUMENTS))
                .contains("Replayed against the code: 3 passed.", "The gate passes");
    }
}
