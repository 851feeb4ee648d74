package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.Strings;
import dev.quintmbt.core.store.BuildInputs;
import dev.quintmbt.pipeline.Log;
import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.cache.InputSnapshot;
import dev.quintmbt.pipeline.cache.Manifest;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Setting;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The results of a build, loaded from the output of {@code generate} and the tests in the build directory. */
public final class BuildResults {
    private final ProjectLayout project;
    private final Manifest manifest;
    private final BuildInputs inputs;
    private final boolean isMerged;
    private final List<SpecCoverage> specs = new ArrayList<>();
    private final Waivers waivers;
    private final Gate gate;
    private final Traceability traceability;

    /** @throws SpecException if nothing was generated, or the waivers or requirements file is malformed */
    public BuildResults(ProjectLayout project, LayeredSettings settings) {
        GateInputs gateInputs = new GateInputs(project, settings);
        this.project = project;
        this.manifest = Manifest.read(project);
        if (manifest.executions().isEmpty()) {
            throw new SpecException(
                    "There is nothing to report on, since the goal generate has not run. Add it to the plugin's execution, and run: mvn verify");
        }
        this.inputs = BuildInputs.read(project.getQuintDirectory())
                .orElseThrow(() ->
                        new SpecException("The build's record of its inputs is missing or corrupt. Run: mvn verify"));
        Optional<Map<String, List<Path>>> merged =
                Optional.ofNullable(settings.getString(Setting.RESULTS)).map(this::indexResultFiles);
        this.isMerged = merged.isPresent();
        manifest.listSpecs().stream()
                .filter(spec -> spec.summary() != null)
                .forEach(spec -> specs.add(
                        SpecCoverage.of(project, ReplayResults.read(project, spec, inputs.digest(), merged))));

        this.waivers = gateInputs.parseWaivers();
        this.gate = new Gate(specs, waivers);
        this.traceability = new Traceability(
                specs, gate, waivers, gateInputs.getRequirementsFileName(), gateInputs.parseRequirements());
    }

    private Map<String, List<Path>> indexResultFiles(String directories) {
        Map<String, List<Path>> files = new HashMap<>();
        for (String name : directories.split(",", -1)) {
            Path directory = project.root().resolve(name.strip());
            if (!Files.isDirectory(directory)) {
                throw new SpecException("The setting results names " + name.strip() + ", which is not a directory.");
            }
            for (Path file : ProjectLayout.listFiles(directory)) {
                int depth = file.getNameCount();
                files.computeIfAbsent(
                                file.subpath(Math.max(0, depth - 3), depth)
                                        .toString()
                                        .replace(File.separatorChar, '/'),
                                key -> new ArrayList<>())
                        .add(file);
            }
        }
        return files;
    }

    public Manifest getManifest() {
        return manifest;
    }

    public List<SpecCoverage> getSpecs() {
        return specs;
    }

    public Gate getGate() {
        return gate;
    }

    public Traceability getTraceability() {
        return traceability;
    }

    /** Whether the results of other jobs are included, through the setting {@code results}. */
    public boolean isMerged() {
        return isMerged;
    }

    /** Returns an error if a spec, a pom or the code has changed since {@code generate} ran. */
    public Optional<String> findStaleInput() {
        return InputSnapshot.findChangedFile(project, inputs)
                .map(file -> file + " has changed since the tests ran. Run: mvn verify");
    }

    /**
     * Runs the goal {@code gate}.
     *
     * @param generatedInThisBuild whether {@code generate} ran in this Maven session
     * @throws SpecException unless every obligation is met or waived
     */
    public void enforceGate(boolean generatedInThisBuild, Log log) {
        SpecException.throwIfAny(manifest.listFailures());
        findStaleOrIncomplete(generatedInThisBuild).ifPresent(reason -> {
            throw new SpecException("The gate needs a whole build, but " + reason);
        });
        SpecException.throwIfAny(
                specs.stream().flatMap(spec -> spec.findVacuity().stream()).toList());
        List<String> failures = Stream.concat(
                        gate.getFailuresBySpec().values().stream().flatMap(List::stream),
                        traceability.getFailures().stream())
                .toList();
        if (!failures.isEmpty()) {
            throw new SpecException("The gate found " + Strings.formatCount(failures.size(), "fault") + "."
                    + (waivers.exists()
                            ? ""
                            : " A new " + waivers.name() + " starts with the line \"version: " + Waivers.VERSION
                                    + "\".")
                    + "\n\n" + String.join("\n\n", failures));
        }
        long obligationCount = specs.stream()
                .mapToLong(spec -> spec.listGatedObligations().size())
                .sum();
        long waivedCount = specs.stream()
                .flatMap(spec -> spec.listGatedObligations().stream()
                        .map(obligation -> gate.findWaiverReason(spec.getName(), obligation.id())))
                .filter(Objects::nonNull)
                .count();
        int requirementCount = traceability.getRequirements().size();
        log.info("The gate passes: " + Strings.formatCount(obligationCount - waivedCount, "obligation") + " met, "
                + waivedCount + " waived"
                + (requirementCount == 0
                        ? "."
                        : ", " + Strings.formatCount(requirementCount, "requirement") + " covered."));
    }

    private Optional<String> findStaleOrIncomplete(boolean generatedInThisBuild) {
        return (generatedInThisBuild ? Optional.<String>empty() : findStaleInput()).or(this::findIncompleteness);
    }

    /** Returns why the results do not suffice for the gate, if they do not. */
    public Optional<String> findIncompleteness() {
        if (specs.size() < manifest.listSpecs().size() || specs.isEmpty()) {
            return Optional.of("skip or only left specs unchecked.");
        }
        for (SpecCoverage spec : specs) {
            ReplayResults replays = spec.replays();
            if (!isMerged && !replays.spec().inOtherShards().isEmpty()) {
                return Optional.of(
                        "this one ran a shard. End each shard at the phase post-integration-test, collect their target/quint directories under one directory, and run: mvn generate-test-sources quint:gate "
                                + Shell.formatProperty("quint.results", "DIRECTORY"));
            } else if (replays.countFailures() > 0) {
                return Optional.of(Strings.formatCount(replays.countFailures(), "replay") + " of spec " + spec.getName()
                        + " failed.");
            } else if (!replays.listFlakyTests().isEmpty()) {
                return Optional.of("these replays failed, and passed only when they were run again: "
                        + Strings.formatList(replays.listFlakyTests()) + ".");
            } else if (!replays.listUnfinishedTests().isEmpty() && replays.hasStaleResults()) {
                return Optional.of("the results of spec " + spec.getName()
                        + " are of another spec, pom or code. Run the tests again.");
            } else if (!replays.listUnfinishedTests().isEmpty()) {
                return Optional.of(
                        "these generated tests did not run: " + Strings.formatList(replays.listUnfinishedTests())
                                + ".\nTo skip or select tests, stop at a phase before the gate's, such as package.");
            }
        }
        return Optional.empty();
    }
}
