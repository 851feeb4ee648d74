/** Source files and ranges, and the mapping from terms back to them. */
@NullMarked
package dev.quintmbt.core.source;

import org.jspecify.annotations.NullMarked;
