package dev.quintmbt.pipeline.gate;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.pipeline.suite.CoverageData;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks that each requirement is cited and acknowledged, and that each of its citations is met. */
public final class Traceability {
    private final List<RequirementStatus> requirements = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    /** @param problem null if it is cited, its citations are met, and its text is acknowledged */
    public record RequirementStatus(
            String id, String text, @Nullable String problem, List<CitationStatus> citations) {}

    /** @param spec the first spec in which the citation is met, or else the first that contains it */
    public record CitationStatus(
            String spec, String definition, @Nullable SourceRange at, String status, boolean met) {}

    /** @param requirementsFile the path of the requirements file; null if none is configured */
    public Traceability(
            List<SpecCoverage> specs,
            Gate gate,
            Waivers waivers,
            @Nullable String requirementsFile,
            List<Requirement> parsedRequirements) {
        Map<String, Map<String, CitationStatus>> citationsByRequirement = new TreeMap<>();
        for (SpecCoverage spec : specs) {
            for (CoverageData.Citation citation : spec.coverageData().citations()) {
                citationsByRequirement
                        .computeIfAbsent(Requirement.toKey(citation.requirement()), key -> new LinkedHashMap<>())
                        .merge(
                                citation.definition() + citation.at(),
                                evaluateCitation(spec, citation, gate),
                                (first, second) -> first.met() || !second.met() ? first : second);
            }
        }
        List<Waivers.Entry> acknowledgements = new ArrayList<>(waivers.entries().stream()
                .filter(Waivers.Entry::isAcknowledgement)
                .toList());
        for (Requirement requirement : parsedRequirements) {
            Map<String, CitationStatus> citationsByDefinition =
                    citationsByRequirement.remove(Requirement.toKey(requirement.id()));
            List<CitationStatus> citations =
                    citationsByDefinition == null ? List.of() : List.copyOf(citationsByDefinition.values());
            Optional<Waivers.Entry> acknowledgement = acknowledgements.stream()
                    .filter(entry ->
                            Requirement.toKey(entry.get("requirement")).equals(Requirement.toKey(requirement.id())))
                    .findFirst();
            acknowledgement.ifPresent(acknowledgements::remove);
            List<String> problems = findProblems(requirement, citations, acknowledgement, waivers);
            problems.forEach(problem -> failures.add("Requirement " + requirement.id() + " (" + requirementsFile + ":"
                    + requirement.line() + ") " + problem));
            requirements.add(new RequirementStatus(
                    requirement.id(),
                    requirement.text(),
                    problems.isEmpty() ? null : "It " + problems.get(0),
                    citations));
        }
        citationsByRequirement.forEach((id, citations) -> citations
                .values()
                .forEach(citation -> failures.add(citation.definition() + " (" + citation.at() + ") cites "
                        + (id.isEmpty()
                                ? "no id after @req."
                                : "the requirement " + id + ", "
                                        + (requirementsFile == null
                                                ? "but the setting requirements names no file."
                                                : "which " + requirementsFile + " does not have. "
                                                        + Strings.formatSuggestion(
                                                                id,
                                                                parsedRequirements.stream()
                                                                        .map(Requirement::id)
                                                                        .toList()))))));
        acknowledgements.forEach(entry -> failures.add("Orphaned acknowledgement at " + waivers.formatLocation(entry)
                + ": there is no requirement " + entry.get("requirement") + ". Delete the entry."));
    }

    private static CitationStatus evaluateCitation(SpecCoverage spec, CoverageData.Citation citation, Gate gate) {
        String obligation = citation.obligation();
        if (obligation == null) {
            return new CitationStatus(
                    spec.getName(),
                    citation.definition(),
                    citation.at(),
                    citation.checked() ? "checked on the spec" : "never evaluated",
                    citation.checked());
        }
        boolean isWaived = gate.findWaiverReason(spec.getName(), obligation) != null;
        ObligationStatus status = spec.getStatus(obligation);
        return new CitationStatus(
                spec.getName(),
                citation.definition(),
                citation.at(),
                isWaived ? "waived" : status.toString(),
                isWaived || status == ObligationStatus.MET);
    }

    private static List<String> findProblems(
            Requirement requirement,
            List<CitationStatus> citations,
            Optional<Waivers.Entry> acknowledgement,
            Waivers waivers) {
        List<String> problems = new ArrayList<>();
        if (citations.isEmpty()) {
            problems.add("is cited by nothing. Put \"/// @req " + requirement.id()
                    + "\" above the definition that covers it.");
        }
        citations.stream()
                .filter(citation -> !citation.met())
                .forEach(citation -> problems.add("is cited by " + citation.definition() + " (" + citation.at()
                        + "), which is " + citation.status() + "."));
        String entry = ":\n\nrequirement: " + requirement.id() + "\nhash: " + requirement.computeHash();
        if (acknowledgement.isEmpty() && !citations.isEmpty()) {
            problems.add("is not acknowledged. If its citations cover its text, add this to " + waivers.name() + entry);
        } else if (acknowledgement.isPresent()
                && !requirement.hasHash(acknowledgement.get().get("hash"))) {
            problems.add(
                    "has changed since it was acknowledged. If its citations still cover its text, replace the entry at "
                            + waivers.formatLocation(acknowledgement.get()) + " with" + entry);
        }
        return problems;
    }

    public List<RequirementStatus> getRequirements() {
        return requirements;
    }

    public List<String> getFailures() {
        return failures;
    }
}
