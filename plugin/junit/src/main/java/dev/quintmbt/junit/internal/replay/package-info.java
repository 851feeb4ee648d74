/** Executes traces against an adapter, and shrinks and formats failures. Not part of the API. */
@NullMarked
package dev.quintmbt.junit.internal.replay;

import org.jspecify.annotations.NullMarked;
