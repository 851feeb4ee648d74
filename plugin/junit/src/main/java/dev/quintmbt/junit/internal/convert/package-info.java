/** Converts between Quint values and the generated Java types. Not part of the API. */
@NullMarked
package dev.quintmbt.junit.internal.convert;

import org.jspecify.annotations.NullMarked;
