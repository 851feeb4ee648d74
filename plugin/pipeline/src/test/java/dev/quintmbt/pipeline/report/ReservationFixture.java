package dev.quintmbt.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.TestProject;

/** The reservation example with two bugs: it oversells, and it throws when an unknown id is cancelled. */
final class ReservationFixture {
    static final String OVERSELLING_HEADLINE =
            "The code differs from the spec in lastStatus, stock after reserve(\"alice\")";

    private ReservationFixture() {}

    /** Runs the replays, and writes the report. Returns the number of replays that failed. */
    static int buildReport(TestProject project) {
        int failedCount = project.copyExampleSpecs("reservation")
                .writeFile(
                        "requirements.md",
                        TestProject.readText(Repository.resolve("spec-examples/reservation/requirements.md"))
                                .getBytes(UTF_8))
                .putSettings("requirements", "requirements.md", "backend", "jvm", "nTraces", "10")
                .writeJavaSource("ReservationAdapter", """
                        public class ReservationAdapter implements ReservationSpec.Adapter {
                            final Set<Long> ids = new HashSet<>();
                            long status;
                            public void init(ReservationSpec.State initial) {}
                            public void reserve(String user) {
                                long id = 1;
                                while (ids.contains(id)) id++;
                                status = ids.size() <= 3 && ids.add(id) ? 201 : 409;
                            }
                            public void cancel(long id) {
                                if (id == 5) throw new IllegalStateException("no row @5");
                                status = ids.remove(id) ? 204 : 404;
                            }
                            public void observe(ReservationSpec.Check check) {
                                check.lastStatus(status).stock(3 - ids.size());
                            }
                        }
                        """)
                .buildAndReplay()
                .size();
        project.runReport("-Dtest");
        return failedCount;
    }
}
