package dev.quintmbt.pipeline.gate;

import dev.quintmbt.pipeline.ProjectLayout;
import dev.quintmbt.pipeline.plan.BuildPlan;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A snapshot of a module's waivers and requirements files, read at construction. */
public final class GateInputs {
    private final String waiversFileName;
    private final @Nullable List<String> waiverLines;
    private final @Nullable String requirementsFileName;
    private final List<String> requirementLines;

    /** @throws dev.quintmbt.core.SpecException if either file cannot be read */
    public GateInputs(ProjectLayout project, LayeredSettings settings) {
        // Waivers are per module, and a spec directory outside the module can be shared with other modules.
        Path directory = BuildPlan.resolveSpecDirectory(project, settings);
        Path file = (directory.startsWith(project.root())
                        ? directory
                        : project.root().resolve("src/test/quint"))
                .resolve("waivers.txt");
        this.waiversFileName = project.relativize(file);
        this.waiverLines = Files.exists(file) ? TextFiles.readLines(file, waiversFileName) : null;
        String requirementsSetting = settings.getString(Setting.REQUIREMENTS);
        if (requirementsSetting == null) {
            this.requirementsFileName = null;
            this.requirementLines = List.of();
        } else {
            Path requirementsFile = project.root().resolve(requirementsSetting.replace('\\', '/'));
            this.requirementsFileName = project.relativize(requirementsFile);
            this.requirementLines = TextFiles.readLines(requirementsFile, requirementsFileName);
        }
    }

    Waivers parseWaivers() {
        return waiverLines == null
                ? new Waivers(waiversFileName, false, List.of())
                : Waivers.parse(waiversFileName, waiverLines);
    }

    @Nullable
    String getRequirementsFileName() {
        return requirementsFileName;
    }

    List<Requirement> parseRequirements() {
        return requirementsFileName == null
                ? List.of()
                : RequirementParser.parse(requirementsFileName, requirementLines);
    }
}
