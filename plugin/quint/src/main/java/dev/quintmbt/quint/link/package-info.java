/** Links modules and instances into a model: resolves names, constants and types. */
@NullMarked
package dev.quintmbt.quint.link;

import org.jspecify.annotations.NullMarked;
