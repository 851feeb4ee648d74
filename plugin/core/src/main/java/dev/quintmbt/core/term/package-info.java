/** The linked, immutable term tree, with its traversals, rewrites and static analyses. */
@NullMarked
package dev.quintmbt.core.term;

import org.jspecify.annotations.NullMarked;
