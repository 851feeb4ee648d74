package dev.quintmbt.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.search.SearchBudget;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.pipeline.testing.TestSolver;
import dev.quintmbt.quint.link.ModelOptions;
import dev.quintmbt.smt.check.BoundedChecker;
import dev.quintmbt.smt.check.SolverBudget;
import dev.quintmbt.smt.check.Verdict;
import dev.quintmbt.smt.solver.SolverProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corpus's token contracts get verdicts for all 256-bit amounts. */
@EnabledIfSystemProperty(named = "corpus", matches = ".+")
class SolverCorpusTest {
    private static final int DEPTH = 3;

    @ParameterizedTest
    @CsvSource({
        "tutorials/coin.qnt, coin, balancesRangeInv",
        "solidity/ERC20/erc20.qnt, erc20Tests, totalSupplyInv zeroAddressInv noOverflowsInv"
    })
    void boundsAndProvesInvariants(String file, String main, String invariants, @TempDir Path directory)
            throws IOException {
        String text = Files.readString(Path.of(System.getProperty("corpus"), "quint/examples", file));
        Path spec = Files.writeString(directory.resolve("wide.qnt"), text.replace("0.to(100)", "0.to(MAX_UINT)"));
        Model model = Specs.linkModel(spec, ModelOptions.of(main, null, null, List.of(invariants.split(" ", -1))));
        TransitionReplayer replayer = new TransitionReplayer(model);
        SolverBudget budget = SolverBudget.of(SearchBudget.QUICK, Settings.UNBOUNDED);

        try (SolverProcess solver = TestSolver.createProcess()) {
            assertThat(BoundedChecker.checkUpTo(replayer, solver, budget, DEPTH))
                    .isEqualTo(new Verdict(DEPTH, false, null, null));
            assertThat(BoundedChecker.checkModel(replayer, solver, budget).proved())
                    .isTrue();
        }
    }
}
