package dev.quintmbt.core.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.source.SourcePrinter;
import dev.quintmbt.core.transition.TransitionReplayer;
import org.junit.jupiter.api.Test;

class MutantCheckerTest {
    private final TransitionReplayer replayer = StoredModels.createReplayer("account");

    @Test
    void invariantCatchesOverdraft() {
        assertThat(checkWithoutGuard("amount <= balance")).isEqualTo(new MutantStatus.Killed("solvent"));
    }

    @Test
    void mutantWithoutRedundantGuardIsEquivalent() {
        assertThat(checkWithoutGuard("balance >= 0")).isEqualTo(new MutantStatus.Equivalent());
    }

    @Test
    void mutantThatBreaksNoInvariantSurvives() {
        assertThat(checkWithoutGuard("not(frozen)"))
                .isInstanceOfSatisfying(
                        MutantStatus.Survived.class,
                        survived -> assertThat(survived.transitions())
                                .extracting(transition ->
                                        transition.calls().getFirst().toString())
                                .containsExactly("init", "deposit(1)", "freeze()", "withdraw(1)"));
    }

    private MutantStatus checkWithoutGuard(String guard) {
        SourcePrinter printer = new SourcePrinter() {
            @Override
            public String printExpression(int site) {
                return replayer.getModel().sourceMap().getExcerpt(site);
            }

            @Override
            public String printDeclaration(int site) {
                throw new UnsupportedOperationException();
            }
        };
        Mutation mutation = Mutation.generateMutations(replayer.getModel(), printer).stream()
                .filter(candidate -> candidate.description().equals("drop the guard `" + guard + "`"))
                .findFirst()
                .orElseThrow();
        return new MutantChecker(replayer, SearchBudget.QUICK, true, 20, false).checkMutant(mutation);
    }
}
