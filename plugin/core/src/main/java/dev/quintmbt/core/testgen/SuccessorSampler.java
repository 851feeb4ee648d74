package dev.quintmbt.core.testgen;

import dev.quintmbt.core.eval.Choice;
import dev.quintmbt.core.eval.Condition;
import dev.quintmbt.core.eval.DomainSampler;
import dev.quintmbt.core.eval.EvaluationException;
import dev.quintmbt.core.eval.Frame;
import dev.quintmbt.core.eval.Mode;
import dev.quintmbt.core.eval.TermCompiler;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.States;
import dev.quintmbt.core.transition.Successor;
import dev.quintmbt.core.transition.SuccessorGenerator;
import dev.quintmbt.core.value.Fingerprints;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Samples the successors of a node, stratified by branch and output, and adds boundary values. */
final class SuccessorSampler {
    private static final int MAX_EXHAUSTIVE_DOMAIN_SIZE = 24;
    private static final int MAX_ENUMERATED = 1500;
    private static final long BUDGET_PER_ENUMERATION = 400_000;
    private static final int BISECTION_ROUNDS = 6;
    private static final int RECENT_STEPS = 2;

    /** The sampling weight of a step with an effect, relative to one without. */
    private static final int EFFECTFUL_STEP_WEIGHT = 4;

    private final Model model;
    private final SuccessorGenerator successorGenerator;
    private final ProbeEvaluator probeEvaluator;
    private final PathNodeFactory nodeFactory;
    private final TermCompiler compiler;
    private final Map<String, Condition> goalPredicates = new LinkedHashMap<>();
    private final SplitMix64Random random = new SplitMix64Random(0);
    private final BoundaryValueSearch boundarySearch = new BoundaryValueSearch(random);
    private long cost;
    private int enumerationFailures;

    SuccessorSampler(
            SuccessorGenerator successorGenerator, ProbeEvaluator probeEvaluator, PathNodeFactory nodeFactory) {
        this.model = successorGenerator.getReplayer().getModel();
        this.successorGenerator = successorGenerator;
        this.probeEvaluator = probeEvaluator;
        this.nodeFactory = nodeFactory;
        this.compiler =
                new TermCompiler(Mode.SAMPLE, model.requireStateMachine().width());
        model.requireStateMachine()
                .observations()
                .forEach(observation -> goalPredicates.put(
                        "meets the observation `" + observation.name() + "`",
                        compiler.compileCondition(observation.term())));
        Model.NamedTerm expected = model.requireStateMachine().expectedViolation();
        if (expected != null) {
            Condition invariant = compiler.compileCondition(expected.term());
            goalPredicates.put("violates `" + expected.name() + "`", frame -> !invariant.test(frame));
        }
    }

    long getCost() {
        return cost + successorGenerator.getTotalCost() + probeEvaluator.getCost() + nodeFactory.getCost();
    }

    void addCost(long amount) {
        cost += amount;
    }

    /** @param from null to sample initial transitions */
    List<PathNode> sampleChildren(@Nullable PathNode from, int sampleSize) {
        return createNodes(from, () -> sampleCandidates(from, sampleSize));
    }

    /** Returns the child of {@code from} for {@code choices}, or null if they yield no transition. */
    @Nullable
    PathNode replayChoices(PathNode from, List<Choice> choices) {
        List<PathNode> nodes = createNodes(from, () -> List.of(evaluateCandidate(from.transition.state(), choices)));
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private List<PathNode> createNodes(@Nullable PathNode from, Supplier<List<CandidateTransition>> candidateSupplier) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        try {
            List<PathNode> nodes = new ArrayList<>();
            for (CandidateTransition candidate : candidateSupplier.get()) {
                ProbeResult probeResult = candidate.probeResult();
                if (probeResult != null) {
                    States.findSerializationError(model, probeResult.transition.state())
                            .ifPresent(error -> {
                                throw error;
                            });
                    nodes.add(nodeFactory.createNode(from, probeResult, candidate.extraGoals()));
                }
            }
            return nodes;
        } catch (EvaluationException e) {
            throw new CheckFailureException(
                    CheckFailure.EvaluationError.of(e, model), from == null ? List.of() : from.getTransitions());
        }
    }

    private List<CandidateTransition> sampleCandidates(@Nullable PathNode from, int sampleSize) {
        Value[] state = from == null ? null : from.transition.state();
        DomainSampler domainSampler = new DomainSampler(MAX_EXHAUSTIVE_DOMAIN_SIZE);
        // After repeated enumeration failures, fall back to random sampling to save the cost.
        Optional<List<Successor>> enumerated = state != null && enumerationFailures > 3
                ? Optional.empty()
                : successorGenerator.listSuccessors(state, domainSampler, BUDGET_PER_ENUMERATION, MAX_ENUMERATED);
        enumerationFailures = enumerated.isEmpty() ? enumerationFailures + 1 : Math.max(0, enumerationFailures - 1);
        List<Successor> successors = enumerated.orElseGet(() -> sampleRandomSuccessors(state, sampleSize));
        cost += 40L * successors.size();
        List<CandidateTransition> candidates = new ArrayList<>();
        for (Successor successor : selectStratifiedSample(from, successors, sampleSize)) {
            candidates.add(evaluateCandidate(state, successor.choices()));
        }
        Predicate<Choice> hasLargeDomain =
                choice -> successorGenerator.getReplayer().getConverter().isNondet(choice)
                        && (enumerated.isEmpty()
                                || domainSampler.getSampledSites().contains(choice.site()));
        int rounds = candidates.isEmpty()
                        || (enumerated.isPresent()
                                && domainSampler.getSampledSites().isEmpty())
                ? 0
                : BISECTION_ROUNDS * (from == null || from.depth == 0 ? 8 : 1);
        for (int round = 0; round < rounds; round++) {
            boundarySearch.addBoundaryCandidates(
                    candidates, hasLargeDomain, choices -> evaluateCandidate(state, choices));
        }
        return candidates;
    }

    private List<Successor> sampleRandomSuccessors(Value @Nullable [] state, int sampleSize) {
        List<Successor> samples = new ArrayList<>();
        long costLimit = successorGenerator.getTotalCost() + BUDGET_PER_ENUMERATION;
        for (int i = 0; i < 2 * sampleSize && successorGenerator.getTotalCost() < costLimit; i++) {
            successorGenerator
                    .sampleSuccessor(state, random, 10 * BUDGET_PER_ENUMERATION)
                    .ifPresent(samples::add);
        }
        return samples;
    }

    /**
     * Selects round-robin from groups of similar successors, so that a large group, such as rejected calls, does not
     * dominate the sample.
     */
    private List<Successor> selectStratifiedSample(
            @Nullable PathNode from, List<Successor> successors, int sampleSize) {
        // Ties go to the first successor, so shuffle to avoid a bias towards small values.
        random.shuffle(successors);
        if (successors.size() <= sampleSize) {
            return successors;
        }
        long sourceFingerprint =
                from == null ? 0 : probeEvaluator.computeRelevantStateFingerprint(from.transition.state());
        Set<Value> recentValues = collectRecentNondetValues(from);
        Map<Long, List<Successor>> groups = new LinkedHashMap<>();
        for (Successor successor : successors) {
            long subgroup = hasEffect(successor, sourceFingerprint) ? 1 + random.nextBelow(EFFECTFUL_STEP_WEIGHT) : 0;
            // Steps that reuse recent values get their own group, since they are rare in a large id domain.
            long group = Fingerprints.combine(
                    hashBranchesAndOutput(successor) + subgroup, usesOnlyNondetValues(successor, recentValues) ? 1 : 0);
            groups.computeIfAbsent(group, key -> new ArrayList<>()).add(successor);
        }
        List<List<Successor>> remainingGroups = new ArrayList<>(groups.values());
        List<Successor> chosen = new ArrayList<>();
        while (chosen.size() < sampleSize) {
            random.shuffle(remainingGroups);
            for (List<Successor> group :
                    remainingGroups.subList(0, Math.min(remainingGroups.size(), sampleSize - chosen.size()))) {
                Collections.swap(group, random.nextBelow(group.size()), group.size() - 1);
                chosen.add(group.removeLast());
            }
            remainingGroups.removeIf(List::isEmpty);
        }
        return chosen;
    }

    private Set<Value> collectRecentNondetValues(@Nullable PathNode from) {
        Set<Value> values = new HashSet<>();
        PathNode node = from;
        for (int distance = 0; node != null && distance < RECENT_STEPS; distance++, node = node.parent) {
            successorGenerator
                    .getReplayer()
                    .getConverter()
                    .extractNondetChoices(node.transition)
                    .forEach(nondet -> values.add(nondet.value()));
        }
        return values;
    }

    private boolean usesOnlyNondetValues(Successor successor, Set<Value> values) {
        for (Choice choice : successor.choices()) {
            if (successorGenerator.getReplayer().getConverter().isNondet(choice) && !values.contains(choice.value())) {
                return false;
            }
        }
        return true;
    }

    private boolean hasEffect(Successor successor, long sourceFingerprint) {
        try {
            return probeEvaluator.computeRelevantStateFingerprint(successor.state()) != sourceFingerprint;
        } catch (ValueException _) {
            // The state is not serialisable, which createNodes reports.
            return true;
        }
    }

    private long hashBranchesAndOutput(Successor successor) {
        long hash = 0;
        for (Choice choice : successor.choices()) {
            hash = Fingerprints.mix(hash
                    + choice.site()
                    + (successorGenerator.getReplayer().getConverter().isNondet(choice)
                            ? 0
                            : choice.value().getFingerprint()));
        }
        for (int variable : probeEvaluator.getOutputVariables()) {
            Value output = successor.state()[variable];
            hash = output == null ? hash : Fingerprints.combine(hash, AccessPaths.hashShape(output));
        }
        return hash;
    }

    private CandidateTransition evaluateCandidate(Value @Nullable [] state, List<Choice> choices) {
        ProbeResult probeResult = probeEvaluator.probeTransition(state, choices);
        if (probeResult == null || goalPredicates.isEmpty()) {
            return new CandidateTransition(choices, probeResult, Map.of());
        }
        Map<Long, String> satisfiedGoals = new LinkedHashMap<>();
        Frame frame = compiler.newFrame();
        frame.resetToState(probeResult.getTransition().state());
        goalPredicates.forEach((description, condition) -> {
            if (frame.evaluatePredicate(condition)) {
                satisfiedGoals.put((long) description.hashCode(), description);
            }
        });
        cost += frame.getCost();
        return new CandidateTransition(choices, probeResult, satisfiedGoals);
    }
}
