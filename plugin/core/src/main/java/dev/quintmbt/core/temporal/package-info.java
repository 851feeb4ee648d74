/** Checks temporal properties: safety during the search, and liveness by fair cycles in the product with a tableau. */
@NullMarked
package dev.quintmbt.core.temporal;

import org.jspecify.annotations.NullMarked;
