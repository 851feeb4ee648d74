/** The transition relation of a model: successors of a state, and replay of recorded choices. */
@NullMarked
package dev.quintmbt.core.transition;

import org.jspecify.annotations.NullMarked;
