package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.search.SearchResult;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.trace.Step;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.pipeline.spec.SpecContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reports what a passing check did not cover, and fails if the check is vacuous. */
final class VacuityChecker {
    private final SpecContext spec;
    private final Model model;
    private final TransitionReplayer replayer;
    private final CheckResult checkResult;

    VacuityChecker(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.model = spec.model();
        this.replayer = spec.getReplayer();
        this.checkResult = checkResult;
    }

    void checkVacuity(@Nullable SearchResult search) {
        if (search != null) {
            reportSampledChoices(search);
            reportDeadlocks(search);
        }
        checkObservations(search != null && search.complete());
        if (!model.requireStateMachine().unused().isEmpty()) {
            checkResult.notes.add("Not checked, since no action assigns their variables: "
                    + Strings.formatList(model.requireStateMachine().unused()) + ".");
        }
        if (spec.getSignature().methods().size() == 1
                && spec.settings().isReplayEnabled()
                && model.methodOptions().actionVariable() == null) {
            spec.getSignature().fields().forEach(field -> suggestActionVariable(field.name(), field.type()));
        }
    }

    private void reportSampledChoices(SearchResult search) {
        List<Term> roots = List.of(
                model.requireStateMachine().init().term(),
                model.requireStateMachine().step().term());
        List<Term> choices = Terms.listSubterms(roots).stream()
                .filter(term -> search.sampledSites().contains(term.id())
                        && (term instanceof Term.Nondet || term instanceof Term.Any))
                .toList();
        if (choices.isEmpty()) {
            return;
        }
        if (spec.settings().search() == SearchBudget.COMPLETE) {
            checkResult.addFailure(new SpecFailure.IncompleteSearch(choices));
        } else {
            checkResult.notes.add("Sampled by the search, since their domains are too large to enumerate: "
                    + SpecFailureFormatter.formatChoices(choices, model.sourceMap()) + ".");
        }
    }

    private void reportDeadlocks(SearchResult search) {
        if (search.deadlockCount() > 0) {
            List<String> labels = replayer.getConverter().toSteps(replayer.replayPath(search.deadlockPath())).stream()
                    .map(Step::formatLabel)
                    .toList();
            checkResult.notes.add(Strings.formatCount(search.deadlockCount(), "state")
                    + (search.deadlockCount() == 1 ? " has" : " have") + " no successor, such as the one after: "
                    + Strings.abbreviate(Strings.formatList(labels), 300));
        }
    }

    private void checkObservations(boolean complete) {
        List<Model.NamedTerm> observations = model.requireStateMachine().observations();
        for (int i = checkResult.observed.nextClearBit(0);
                i < observations.size();
                i = checkResult.observed.nextClearBit(i + 1)) {
            Model.NamedTerm observation = observations.get(i);
            if (complete) {
                checkResult.addFailure(new SpecFailure.UnreachableObservation(observation));
            } else {
                checkResult.warnings.add("No state that was explored meets the observation " + observation.name()
                        + ". A higher search setting or more samples may reach one.");
            }
        }
    }

    /** Suggests {@code actionVariable} for a field that appears to record the last action. */
    private void suggestActionVariable(String path, Type type) {
        if (type.resolveAliases() instanceof Type.Row row) {
            if (row.kind() == Type.RowKind.RECORD) {
                row.fields().forEach((field, fieldType) -> suggestActionVariable(path + "." + field, fieldType));
            } else if (row.kind() == Type.RowKind.SUM
                    && path.toLowerCase(Locale.ROOT).contains("action")) {
                checkResult.notes.add("The adapter has a single method. For one per variant, set <actionVariable>"
                        + path + "</actionVariable>.");
            }
        }
    }
}
