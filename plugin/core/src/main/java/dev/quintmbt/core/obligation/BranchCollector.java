package dev.quintmbt.core.obligation;

import dev.quintmbt.core.Strings;
import dev.quintmbt.core.eval.ConstantFolder;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.obligation.BranchInstrumenter.Arm;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Terms;
import dev.quintmbt.core.value.BoolValue;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the branches of an action and the operators that it calls, except branches on constant conditions. */
final class BranchCollector {
    private static final int MAX_TEXT_LENGTH = 70;

    private final SourcePrinter printer;
    private final EffectAnalysis analysis = new EffectAnalysis();
    private final Map<Binder, Term> letValues = new HashMap<>();

    /** @param site the id of the arm's own expression */
    record Branch(String text, int site) {}

    BranchCollector(Model model, SourcePrinter printer) {
        this.printer = printer;
        Terms.listSubterms(model.requireStateMachine().step().term(), Term.Let.class)
                .forEach(let -> letValues.put(let.binder(), let.value()));
    }

    Map<Arm, Branch> collectBranches(List<Term> bodies) {
        Map<Arm, Branch> branches = new LinkedHashMap<>();
        Set<Term> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        bodies.forEach(body -> visitTerm(body, visited, branches));
        return branches;
    }

    private void visitTerm(Term term, Set<Term> visited, Map<Arm, Branch> branches) {
        if (!visited.add(term) || analysis.isConstant(term)) {
            return;
        }
        if (term instanceof Term.If conditional && analysis.isConstant(conditional.condition())) {
            ConstantFolder.evaluateConstant(conditional.condition())
                    .ifPresent(value -> visitTerm(
                            BoolValue.isTrue(value) ? conditional.then() : conditional.otherwise(), visited, branches));
            return;
        }
        List<Term> arms = Terms.getAlternatives(term);
        for (int i = 0;
                i < arms.size()
                        && arms.size() > 1
                        && !(term instanceof Term.Match match && analysis.isConstant(match.subject()));
                i++) {
            branches.putIfAbsent(
                    new Arm(term.id(), i),
                    new Branch(describeArm(term, i), arms.get(i).id()));
        }
        // Branches in a value that the step binds belong to each action that references it.
        Term value = term instanceof Term.Local local ? letValues.get(local.binder()) : null;
        (value != null ? List.of(value) : Terms.getChildren(term))
                .forEach(child -> visitTerm(child, visited, branches));
    }

    private String describeArm(Term choice, int armIndex) {
        if (choice instanceof Term.If conditional) {
            return "if (" + printAbbreviated(conditional.condition()) + ") " + (armIndex == 0);
        }
        return choice instanceof Term.Match match
                ? "match " + printAbbreviated(match.subject()) + ": "
                        + match.cases().get(armIndex).label()
                : "any: " + printAbbreviated(Terms.getAlternatives(choice).get(armIndex));
    }

    private String printAbbreviated(Term term) {
        return Strings.abbreviate(printer.printExpression(term.id()), MAX_TEXT_LENGTH);
    }
}
