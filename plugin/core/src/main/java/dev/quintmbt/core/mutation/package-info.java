/** Mutation analysis of a spec: generates mutants and classifies each as killed, equivalent or survived. */
@NullMarked
package dev.quintmbt.core.mutation;

import org.jspecify.annotations.NullMarked;
