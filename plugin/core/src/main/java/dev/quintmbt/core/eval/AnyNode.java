package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.IntValue;

/** Evaluates an {@code any}, with one method for each {@link Mode}. */
final class AnyNode {
    private final int site;
    private final Condition[] branches;

    AnyNode(int site, Condition[] branches) {
        this.site = site;
        this.branches = branches;
    }

    /** Tries the branches in random order. */
    boolean sampleChoice(Frame frame) {
        EvaluationLog.Checkpoint checkpoint = EvaluationLog.Checkpoint.of(frame.log);
        int[] offsets = new int[branches.length];
        for (int remainingCount = branches.length; remainingCount > 0; remainingCount--) {
            // Fisher-Yates shuffle. Each entry is an offset from its index, so zeros are the identity permutation.
            int index = frame.getRandom().nextBelow(remainingCount);
            int branch = index + offsets[index];
            offsets[index] = remainingCount - 1 + offsets[remainingCount - 1] - index;
            if (evaluateBranch(frame, checkpoint, branch)) {
                return true;
            }
        }
        return false;
    }

    /** Tries the branches in a random order, by their weights. */
    boolean sampleGuidedChoice(Frame frame) {
        EvaluationLog.Checkpoint checkpoint = EvaluationLog.Checkpoint.of(frame.log);
        int[] weights = frame.getGuide().getBranchWeights(site, branches.length).clone();
        int totalWeight = 0;
        for (int weight : weights) {
            totalWeight += weight;
        }
        while (totalWeight > 0) {
            int branch = 0;
            for (int offset = frame.getRandom().nextBelow(totalWeight); offset >= weights[branch]; branch++) {
                offset -= weights[branch];
            }
            if (evaluateBranch(frame, checkpoint, branch)) {
                return true;
            }
            totalWeight -= weights[branch];
            weights[branch] = 0;
        }
        return false;
    }

    boolean replayChoice(Frame frame) {
        return frame.getChoiceSequence().consumeChoice(site) instanceof IntValue branch
                && branch.toClampedLong() < branches.length
                && evaluateBranch(frame, EvaluationLog.Checkpoint.of(frame.log), (int) branch.toClampedLong());
    }

    boolean enumerateChoices(Frame frame) {
        EvaluationLog.Checkpoint checkpoint = EvaluationLog.Checkpoint.of(frame.log);
        for (int branch = 0; branch < branches.length; branch++) {
            if (evaluateBranch(frame, checkpoint, branch)) {
                return true;
            }
        }
        return false;
    }

    private boolean evaluateBranch(Frame frame, EvaluationLog.Checkpoint checkpoint, int branch) {
        if (frame.log != null) {
            frame.log.recordChoice(checkpoint, site, IntValue.of(branch));
        }
        return branches[branch].test(frame);
    }
}
