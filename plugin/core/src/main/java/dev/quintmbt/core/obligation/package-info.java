/** What a spec says must be tested, and which steps do that. */
@NullMarked
package dev.quintmbt.core.obligation;

import org.jspecify.annotations.NullMarked;
