/** Maps the actions in a spec's step to adapter methods, and labels transitions with calls and arguments. */
@NullMarked
package dev.quintmbt.core.action;

import org.jspecify.annotations.NullMarked;
