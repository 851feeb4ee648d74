package dev.quintmbt.pipeline.goal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.io.Json;
import dev.quintmbt.pipeline.check.MutationResult;
import dev.quintmbt.pipeline.testing.AbstractProjectTest;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;

class MutateTest extends AbstractProjectTest {
    private MutationResult runMutateGoal(String name, int threshold) {
        project.runGoal((context, plan) -> MutateGoal.run(context, List.of(plan), threshold));
        return Json.read(project.layout.getSpecOutputDirectory(name).resolve(MutationResult.FILE), MutationResult.class)
                .orElseThrow();
    }

    @Test
    void killsRevocationMutantOnlyWithInvariant() {
        String spec = TestProject.readText(Repository.resolve("spec-examples/cache-lease/src/test/quint/cache.qnt"));
        int lineNumber = spec.substring(0, spec.lastIndexOf("leases' = Set()"))
                .lines()
                .toList()
                .size();
        project.writeSpec("cache.qnt", spec)
                .addSpecEntry("file", "cache.qnt", "main", "leased", "ignore", "everyWorkerFinishesIfFair");
        assertThat(runMutateGoal("leased", 0).survivors())
                .noneMatch(survivor -> survivor.at().line() == lineNumber);

        project.writeSpec("cache.qnt", spec.replaceFirst("neverStale = .*", "neverStale = true"));
        assertThat(runMutateGoal("leased", 0).survivors())
                .anyMatch(survivor ->
                        survivor.at().line() == lineNumber && !survivor.steps().isEmpty());
    }

    @Test
    void classifiesMutantsAndEnforcesThreshold() {
        writeModule("""
                var n: int
                action init = n' = 0
                action up = all {
                  n >= -5,
                  n < 3,
                  n' = n + 1,
                }
                action step = up
                invariant small = n <= 3
                """);
        MutationResult result = runMutateGoal("m", 0);
        assertThat(result.caught()).isPositive();
        assertThat(result.equivalent()).isPositive();
        assertThat(result.survivors()).anyMatch(survivor -> survivor.at().line() == 6);
        assertThatThrownBy(() -> runMutateGoal("m", 100)).hasMessageContaining("the threshold is 100%");
    }
}
