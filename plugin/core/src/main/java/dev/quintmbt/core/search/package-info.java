/** Parallel, level-synchronous breadth-first search over states identified by 64-bit fingerprints. */
@NullMarked
package dev.quintmbt.core.search;

import org.jspecify.annotations.NullMarked;
