package dev.quintmbt.junit.internal.concurrent;

import dev.quintmbt.junit.SpecAdapter;

/** The argument of {@link LincheckTarget#call}. */
public record LincheckCall<A extends SpecAdapter<S, C>, S, C>(LincheckRun<A, S, C> run, TimedCall call) {}
