package dev.quintmbt.pipeline.suite;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.Obligation;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The requirements that a model's doc comments cite, as in {@code /// @req A1, A2}. */
final class RequirementTagScanner {
    private static final Pattern TAG =
            Pattern.compile("(?i)@req\\b:?((?:[ \t,]*(?:and\\b)?[ \t]*[A-Z_.-]*\\d(?:[\\w.-]*\\w)?)*)");

    private final Model model;
    private final Map<Symbol, List<String>> requirementsByDefinition = new LinkedHashMap<>();

    RequirementTagScanner(Model model) {
        this.model = model;
        Set<Integer> sites = new HashSet<>();
        for (Symbol definition : model.symbols()) {
            if (sites.add(definition.site())) {
                List<String> cited = TAG.matcher(normalize(definition.doc()))
                        .results()
                        .flatMap(tag -> Stream.of(
                                tag.group(1).replace("and", " ").strip().split("[\\s,]+", -1)))
                        .distinct()
                        .toList();
                if (!cited.isEmpty()) {
                    requirementsByDefinition.put(definition, cited);
                }
            }
        }
    }

    /** Returns the tagged definitions that the step action calls, excluding constant calls. */
    List<Symbol> listCitingDefinitionsInStep() {
        EffectAnalysis analysis = new EffectAnalysis();
        Set<Integer> called =
                findCalledSites(Stream.of(model.requireStateMachine().step()), call -> !analysis.isConstant(call));
        return requirementsByDefinition.keySet().stream()
                .filter(definition -> called.contains(definition.site()))
                .toList();
    }

    List<CoverageData.Citation> listCitations(List<Obligation> obligations, List<Obligation> temporalObligations) {
        Stream<Model.NamedTerm> checks = Stream.concat(model.tests().stream(), model.assumptions().stream());
        if (model.hasStateMachine()) {
            Model.TransitionSystem machine = model.requireStateMachine();
            checks = Stream.of(
                            checks,
                            Stream.of(machine.init(), machine.step()),
                            machine.invariants().stream(),
                            machine.observations().stream(),
                            Stream.ofNullable(machine.expectedViolation()))
                    .flatMap(namedTerms -> namedTerms);
        }
        Set<Integer> checked = findCalledSites(checks, call -> true);
        if (model.hasStateMachine()) {
            // A fairness condition does not test its action.
            checked.addAll(findCalledSites(
                    model.requireStateMachine().temporalProperties().stream().map(Model.TemporalProperty::formula),
                    call -> requireNonNull(call.routine().getSource()).kind() != Symbol.Kind.ACTION));
        }
        List<CoverageData.Citation> citations = new ArrayList<>();
        requirementsByDefinition.forEach((definition, requirements) -> {
            SourceRange location = model.sourceMap().findLocation(definition.site());
            String obligation = Stream.concat(obligations.stream(), temporalObligations.stream())
                    .filter(candidate -> candidate.kind() != Obligation.Kind.BRANCH
                            && Objects.equals(candidate.location(), location))
                    .map(Obligation::id)
                    .findFirst()
                    .orElse(null);
            // Simulation alone does not count as testing an action; an adapter must replay it.
            boolean isAction = definition.kind() == Symbol.Kind.ACTION;
            boolean evaluated = checked.contains(definition.site()) && (!isAction || !obligations.isEmpty());
            requirements.forEach(requirement -> citations.add(new CoverageData.Citation(
                    requirement, definition.declaredName(), location, obligation, evaluated)));
        });
        return citations;
    }

    private static Set<Integer> findCalledSites(Stream<Model.NamedTerm> namedTerms, Predicate<Term.Call> callFilter) {
        Set<Integer> ids = new HashSet<>();
        for (Term term :
                Terms.listSubterms(namedTerms.map(Model.NamedTerm::term).toList())) {
            if (term instanceof Term.Call call && call.routine().getSource() != null && callFilter.test(call)) {
                ids.add(call.routine().getSource().site());
            }
        }
        return ids;
    }

    /** Applies NFKC normalization, and rewrites "REQ 14" to "REQ-14" as the requirements parser does. */
    private static String normalize(String doc) {
        return Normalizer.normalize(doc, Normalizer.Form.NFKC)
                .replaceAll("(?<![@\\w])((?i:req|requirement)|(?!AND)[A-Z]{1,3}) (?=\\d)", "$1-");
    }
}
