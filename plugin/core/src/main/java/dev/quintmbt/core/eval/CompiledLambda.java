package dev.quintmbt.core.eval;

/**
 * A compiled lambda.
 *
 * @param slot the slot of the first parameter; the other parameters use consecutive slots
 * @param cost the cost of one evaluation
 */
record CompiledLambda<T>(int slot, T code, int cost) {}
