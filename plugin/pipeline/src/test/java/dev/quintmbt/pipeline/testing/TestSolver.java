package dev.quintmbt.pipeline.testing;

import dev.quintmbt.smt.solver.SolverJars;
import dev.quintmbt.smt.solver.SolverProcess;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts the solver from the jars on the test class path. */
public final class TestSolver {
    private TestSolver() {}

    public static SolverProcess createProcess() {
        return new SolverProcess(TestProject.createLauncher().cacheDirectory(), TestSolver::listJars);
    }

    private static List<Path> listJars() {
        List<String> fileNames = SolverJars.COORDINATES.stream()
                .map(coordinates -> coordinates.replaceFirst(".*:(.*):(.*)", "$1-$2.jar"))
                .toList();
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(entry -> fileNames.stream().anyMatch(entry::endsWith))
                .toList();
    }
}
