package dev.quintmbt.pipeline.gate;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.pipeline.suite.CoverageData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks that each obligation is met or has a valid waiver, and that each waiver is needed. */
public final class Gate {
    private final Waivers waivers;
    private final Map<String, List<String>> failuresBySpec = new TreeMap<>();
    private final Map<List<String>, String> waiverReasons = new HashMap<>();

    public Gate(List<SpecCoverage> specs, Waivers waivers) {
        this.waivers = waivers;
        List<Waivers.Entry> unusedWaivers = new ArrayList<>(waivers.entries().stream()
                .filter(entry -> !entry.isAcknowledgement())
                .toList());
        for (SpecCoverage spec : specs) {
            // A waiver that was written for such a branch does no harm.
            spec.coverageData().obligations().stream()
                    .filter(obligation -> obligation.kind().isExemptBranch())
                    .forEach(branch ->
                            unusedWaivers.removeIf(entry -> entry.waivesObligation(spec.getName(), branch.id())));
            for (CoverageData.ObligationRecord obligation : spec.listGatedObligations()) {
                Optional<Waivers.Entry> waiver = unusedWaivers.stream()
                        .filter(entry -> entry.waivesObligation(spec.getName(), obligation.id()))
                        .findFirst();
                waiver.ifPresent(unusedWaivers::remove);
                checkObligation(spec, obligation, waiver).ifPresent(failure -> addFailure(spec.getName(), failure));
            }
        }
        // Inference can find an invariant in a spec that was waived for having none.
        specs.forEach(spec ->
                unusedWaivers.removeIf(entry -> entry.waivesObligation(spec.getName(), CoverageData.HAS_INVARIANT)
                        && !requireNonNull(spec.replays().spec().summary())
                                .inferredInvariants()
                                .isEmpty()));
        unusedWaivers.forEach(entry -> addFailure(
                entry.get("spec"),
                "Orphaned waiver at " + waivers.formatLocation(entry) + ": spec " + entry.get("spec")
                        + " has no obligation \"" + entry.get("obligation")
                        + "\", or another entry waives it. Delete the entry."));
    }

    private Optional<String> checkObligation(
            SpecCoverage spec, CoverageData.ObligationRecord obligation, Optional<Waivers.Entry> waiver) {
        ObligationStatus status = spec.getStatus(obligation.id());
        String description = "\"" + obligation.id() + "\" of spec " + spec.getName();
        if (waiver.isEmpty()) {
            return status == ObligationStatus.MET
                    ? Optional.empty()
                    : Optional.of("Missing: " + description
                            + (obligation.at() == null ? "" : " (" + obligation.at() + ")") + " "
                            + describeFix(obligation, status) + " Or add this to " + waivers.name()
                            + ", with a reason:\n"
                            + formatWaiverEntry(spec, obligation, ""));
        }
        String locationAndDescription = " at " + waivers.formatLocation(waiver.get()) + ": " + description;
        String reason = waiver.get().get("reason");
        if (status == ObligationStatus.MET && obligation.shortened()) {
            // The waiver may be meant for the actions that the replay leaves out.
            return Optional.empty();
        } else if (status == ObligationStatus.MET) {
            return Optional.of("Needless waiver" + locationAndDescription + " is met now. Delete the entry.");
        } else if (!waiver.get().get("hash").equalsIgnoreCase(obligation.hash())) {
            return Optional.of("Stale waiver" + locationAndDescription
                    + " comes from a definition that has changed. If the reason still holds, replace the entry with:\n"
                    + formatWaiverEntry(spec, obligation, reason));
        } else if (reason.codePoints().noneMatch(Character::isLetter)) {
            return Optional.of(
                    "Empty reason" + locationAndDescription + " is waived without one. Write why, after \"reason:\".");
        }
        waiverReasons.put(List.of(spec.getName(), obligation.id()), reason);
        return Optional.empty();
    }

    private static String describeFix(CoverageData.ObligationRecord obligation, ObligationStatus status) {
        if (obligation.kind() == Obligation.Kind.SPEC) {
            return obligation.id().equals(CoverageData.HAS_INVARIANT)
                    ? "does not hold. Declare one."
                    : "does not hold, since nothing of it is replayed. Give it an adapter.";
        }
        return switch (status) {
            case UNREACHABLE -> "is proved unreachable. Remove it from the spec, or make it possible.";
            case INCONCLUSIVE -> "is inconclusive. Increase the setting search, or use smaller constants.";
            case NOT_COMPARED ->
                obligation.kind() == Obligation.Kind.VARIABLE
                        ? "is never compared, or only at one of its values. Pass it to the check in observe, after every step."
                        : "is reached, but no replay that passed compared state at or after it.";
            default ->
                obligation.kind() == Obligation.Kind.SCENARIO
                        ? "is not replayed. Write it with the adapter's actions."
                        : "is not reached by a replay. Add a scenario that reaches it, or increase the setting search.";
        };
    }

    private static String formatWaiverEntry(
            SpecCoverage spec, CoverageData.ObligationRecord obligation, String reason) {
        return "\nspec: " + spec.getName() + "\nobligation: " + obligation.id() + "\nhash: " + obligation.hash()
                + "\nreason: " + reason;
    }

    private void addFailure(String spec, String failure) {
        failuresBySpec.computeIfAbsent(spec, key -> new ArrayList<>()).add(failure);
    }

    /** Returns failure messages by spec name. An orphaned waiver can name a spec that is not in the build. */
    public Map<String, List<String>> getFailuresBySpec() {
        return failuresBySpec;
    }

    /** Returns the reason in the valid waiver for {@code obligation} of {@code spec}; null if there is none. */
    public @Nullable String findWaiverReason(String spec, String obligation) {
        return waiverReasons.get(List.of(spec, obligation));
    }
}
