package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.eval.BudgetExceededException;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.EffectAnalysis;
import dev.quintmbt.core.transition.PropertyCheck;
import dev.quintmbt.core.transition.TransitionRelation;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.quint.backend.QuintCompatibility;
import dev.quintmbt.quint.link.LinkedSpec;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the setting {@code backend}. It estimates the cost of Quint's evaluator by running a few samples on the
 * engine with that evaluator's caching rules. Costs are counted, not timed, so every machine makes the same choice.
 */
public final class BackendSelector {
    /** About ten seconds of Quint's evaluator. */
    private static final long MAX_QUINT_COST = 40_000_000;

    private static final int PILOT_SAMPLE_COUNT = 10;
    private static final int COST_PER_STEP = 100;

    private final Model model;
    private final Settings settings;
    private final TermCompiler compiler;
    private long estimatedCost;
    private boolean repeatsZeroTimes;

    /** @param reason why {@code auto} or {@code typescript} became {@code jvm}; null otherwise */
    public record Selection(
            Settings.Evaluator backend, @Nullable String reason) {}

    private BackendSelector(Model model, Settings settings) {
        this.model = model;
        this.settings = settings;
        this.compiler = new TermCompiler(Mode.SAMPLE, model.variables().size(), TermCompiler.Option.QUINT_COSTS);
    }

    public static Selection select(Model model, LinkedSpec linked, Settings settings) {
        if (settings.backend() == Settings.Evaluator.JVM) {
            return new Selection(Settings.Evaluator.JVM, null);
        }
        Optional<String> reason = findInaccessibleDefinition(model);
        if (settings.backend() == Settings.Evaluator.AUTO) {
            reason = reason.or(() -> findFallbackReason(model, linked, settings));
        }
        return new Selection(
                reason.isPresent() ? Settings.Evaluator.JVM : Settings.Evaluator.TYPESCRIPT, reason.orElse(null));
    }

    /** Returns why Quint's evaluator would fail on {@code model} or take too long, if it would. */
    public static Optional<String> findFallbackReason(Model model, LinkedSpec linked, Settings settings) {
        return QuintCompatibility.findUnsupportedConstruct(model, linked)
                .or(() -> new BackendSelector(model, settings).runPilot());
    }

    private static Optional<String> findInaccessibleDefinition(Model model) {
        return Stream.concat(
                        model.tests().stream(),
                        model.hasStateMachine()
                                ? Stream.of(
                                        model.requireStateMachine().init(),
                                        model.requireStateMachine().step())
                                : Stream.empty())
                .filter(namedTerm -> !namedTerm.visible())
                .findFirst()
                .map(namedTerm -> "module " + model.mainModule().declaredName() + " cannot name " + namedTerm.name()
                        + " for Quint's evaluator");
    }

    private Optional<String> runPilot() {
        try {
            long sampleCount = (long) settings.maxSamples() * settings.seeds().size();
            for (Model.NamedTerm test : model.tests()) {
                Condition condition = compiler.compileAction(test.term());
                boolean isRandom = new EffectAnalysis().hasEffect(test.term(), EffectAnalysis.Effect.CHOOSES);
                estimateCost(
                        isRandom ? sampleCount : 1, compiler::newFrame, frame -> frame.evaluatePredicate(condition));
            }
            if (model.hasStateMachine()) {
                TransitionRelation relation = new TransitionRelation(model, TermCompiler.Option.QUINT_COSTS);
                estimateCost(sampleCount, () -> relation.newFrame(Mode.SAMPLE), createSampler(relation));
            }
        } catch (BudgetExceededException _) {
            estimatedCost = Long.MAX_VALUE;
        } catch (EvaluationException e) {
            return Optional.of(
                    "the spec exceeds a limit on the size of values, which Quint's evaluator does not check");
        }
        if (repeatsZeroTimes) {
            return Optional.of("Quint's evaluator does not support zero repetitions");
        }
        return estimatedCost > MAX_QUINT_COST
                ? Optional.of("Quint's evaluator would take too long on the tests and samples")
                : Optional.empty();
    }

    private Consumer<Frame> createSampler(TransitionRelation relation) {
        PropertyCheck properties = relation.getProperties(Mode.SAMPLE);
        int stepCost = COST_PER_STEP
                + new EffectAnalysis()
                        .estimateCost(model.requireStateMachine().step().term());
        return frame -> {
            for (int i = 0; i <= settings.maxSteps() && relation.advanceFrame(frame, i == 0); i++) {
                frame.addCost(stepCost);
                if (properties.evaluateProperties(frame, new BitSet()) != null) {
                    return;
                }
            }
        };
    }

    /** Extrapolates the cost of {@code sampleCount} samples. The first also evaluates constants, so its weight is 1. */
    private void estimateCost(long sampleCount, Supplier<Frame> frameFactory, Consumer<Frame> sampler) {
        int pilotCount = (int) Math.min(sampleCount, PILOT_SAMPLE_COUNT);
        for (int index = 0; index < pilotCount && estimatedCost <= MAX_QUINT_COST; index++) {
            Frame frame = frameFactory.get().withRandom(new SplitMix64Random(SplitMix64Random.deriveSeed(0, index)));
            long weight = index == 0 ? 1 : (sampleCount - 1) / (pilotCount - 1);
            frame.setBudget((MAX_QUINT_COST - estimatedCost) / weight);
            try {
                sampler.accept(frame);
            } catch (EvaluationException e) {
                // Quint's evaluator reports any other error itself.
                if (e.exceedsLimit()) {
                    throw e;
                }
            }
            estimatedCost += weight * frame.getCost();
            repeatsZeroTimes |= frame.hasSkippedStep();
        }
    }
}
