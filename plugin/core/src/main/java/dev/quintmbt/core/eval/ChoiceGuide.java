package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.SplitMix64Random;
import dev.quintmbt.core.value.Value;
import org.jspecify.annotations.Nullable;

/** Biases the random choices of an evaluation in {@link Mode#GUIDED}. */
public non-sealed interface ChoiceGuide extends ChoiceSource {
    SplitMix64Random getRandom();

    /** Returns a positive weight for each branch of the {@code any} at {@code site}. The caller does not modify it. */
    int[] getBranchWeights(int site, int branchCount);

    /** Returns a value to try first for the {@code nondet} {@code name}. One outside {@code domain} is ignored. */
    @Nullable
    Value suggestElement(int site, String name, SetValue domain);
}
