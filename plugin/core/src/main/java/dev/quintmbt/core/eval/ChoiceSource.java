package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.SplitMix64Random;

/** Resolves the {@code any}s and {@code nondet}s of an evaluation. There is one subtype for each {@link Mode}. */
sealed interface ChoiceSource permits ChoiceSource.Sampling, ChoiceGuide, ChoiceSequence, ChoiceSource.Enumeration {
    record Sampling(SplitMix64Random random) implements ChoiceSource {}

    record Enumeration(DomainSampler domainSampler, Frame.SuccessorSink sink) implements ChoiceSource {}
}
