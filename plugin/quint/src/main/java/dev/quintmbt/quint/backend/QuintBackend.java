package dev.quintmbt.quint.backend;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.eval.FoldOrders;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.simulation.Backend;
import dev.quintmbt.core.simulation.TestRunner;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.quint.bridge.QuintSession;
import dev.quintmbt.quint.link.LinkedSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Runs tests and samples on Quint's evaluator, and cross-validates the returned traces on the engine. A mismatch is
 * retried once with Quint's iteration order for folds over sets.
 */
public final class QuintBackend implements Backend {
    private final QuintSession session;
    private final Model model;
    private final @Nullable TransitionReplayer replayer;
    private final Consumer<String> printer;
    private final CrossValidator crossValidator;
    private final Set<Integer> orderSensitiveFolds = new TreeSet<>();

    private int printedLineCount;

    /** @param replayer null if the model has no transition system */
    public QuintBackend(
            QuintSession session,
            LinkedSpec linkedSpec,
            @Nullable TransitionReplayer replayer,
            Consumer<String> printer) {
        this.session = session;
        this.model = replayer == null ? linkedSpec.model() : replayer.getModel();
        this.replayer = replayer;
        this.printer = printer;
        this.crossValidator = new CrossValidator(linkedSpec);
    }

    @Override
    public TestRunner.SeededRun runTest(Model.NamedTerm test, long seed, int maxSamples) {
        JsonNode outcome = sendRequest(createTestRequest(test, seed, maxSamples), false);
        long sampleSeed = Long.parseUnsignedLong(outcome.path("seed").asString(""));
        try {
            return new TestRunner.SeededRun(sampleSeed, crossValidator.validateTest(replayer, test, outcome, null));
        } catch (EvaluatorMismatchException _) {
            FoldOrders foldOrders = new FoldOrders();
            TestRunner.Run run = crossValidator.validateTest(
                    replayer, test, sendRequest(createTestRequest(test, sampleSeed, 1), true), foldOrders);
            orderSensitiveFolds.addAll(foldOrders.getOrderDependentSites());
            return new TestRunner.SeededRun(sampleSeed, run);
        }
    }

    @Override
    public List<Sample> runSamples(Batch batch, BitSet observed) {
        Model.TransitionSystem system = model.requireStateMachine();
        JsonNode response = sendRequest(createSampleRequest(batch), false);
        List<String> observations =
                system.observations().stream().map(Model.NamedTerm::name).toList();
        response.path("observed").forEach(name -> observed.set(observations.indexOf(name.asString(""))));

        List<Sample> samples = new ArrayList<>();
        for (JsonNode outcome : response.path("samples")) {
            long seed = batch.seeds().get(samples.size());
            Sample sample = outcome.hasNonNull("walk")
                    ? validateSample(seed, outcome, batch.maxSteps(), observed)
                    : new Sample(seed, outcome.path("length").asInt(0), null, null);
            samples.add(sample);
            if (sample.failure() != null) {
                break;
            }
        }
        return samples;
    }

    private Sample validateSample(long seed, JsonNode outcome, int maxSteps, BitSet observed) {
        try {
            return crossValidator.validateSample(requireNonNull(replayer), seed, outcome, null, observed);
        } catch (EvaluatorMismatchException _) {
            JsonNode retryResponse =
                    sendRequest(createSampleRequest(new Batch(List.of(seed), maxSteps, true, false)), true);
            FoldOrders foldOrders = new FoldOrders();
            Sample sample = crossValidator.validateSample(
                    // A new replayer re-evaluates the cached constants with Quint's fold order.
                    new TransitionReplayer(model, requireNonNull(replayer).getLabeler()),
                    seed,
                    retryResponse.path("samples").path(0),
                    foldOrders,
                    observed);
            orderSensitiveFolds.addAll(foldOrders.getOrderDependentSites());
            return sample;
        }
    }

    private static Map<String, Object> createTestRequest(Model.NamedTerm test, long seed, int maxSamples) {
        return Map.of("op", "test", "name", test.name(), "seed", Long.toUnsignedString(seed), "maxSamples", maxSamples);
    }

    /** Quint cannot reference the properties of nested instances, so the engine must check them on every sample. */
    private boolean hasHiddenProperties() {
        return Stream.concat(
                        model.requireStateMachine().invariants().stream(),
                        model.requireStateMachine().observations().stream())
                .anyMatch(term -> !term.visible());
    }

    private Map<String, Object> createSampleRequest(Batch batch) {
        Model.TransitionSystem system = model.requireStateMachine();
        return Map.ofEntries(
                Map.entry("op", "sample"),
                Map.entry("init", system.init().name()),
                Map.entry("step", system.step().name()),
                Map.entry("invariants", listVisibleNames(system.invariants())),
                Map.entry("observations", listVisibleNames(system.observations())),
                Map.entry(
                        "seeds",
                        batch.seeds().stream().map(Long::toUnsignedString).toList()),
                Map.entry("maxSteps", batch.maxSteps()),
                Map.entry("keep", batch.keepsTransitions() || hasHiddenProperties()),
                Map.entry("forget", batch.isFirstBatch()));
    }

    private static List<String> listVisibleNames(List<Model.NamedTerm> terms) {
        return terms.stream()
                .filter(Model.NamedTerm::visible)
                .map(Model.NamedTerm::name)
                .toList();
    }

    private JsonNode sendRequest(Map<String, Object> request, boolean logFolds) {
        JsonNode response = session.sendRequest(addCommonFields(request, logFolds));
        return logFolds ? response : printDebugOutput(response);
    }

    private Map<String, Object> addCommonFields(Map<String, Object> request, boolean logFolds) {
        Map<String, Object> fullRequest = new HashMap<>(request);
        fullRequest.put("main", model.mainModule().declaredName());
        fullRequest.put("logFolds", logFolds);
        return fullRequest;
    }

    private JsonNode printDebugOutput(JsonNode response) {
        for (JsonNode line : response.path("printed")) {
            if (printedLineCount++ < MAX_PRINTED_LINES) {
                printer.accept(line.asString(""));
            }
        }
        return response;
    }

    @Override
    public void releaseResources() {
        session.close();
    }

    @Override
    public Set<Integer> getOrderDependentFolds() {
        return orderSensitiveFolds;
    }
}
