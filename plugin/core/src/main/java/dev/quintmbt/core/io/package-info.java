/** JSON, digests, atomic writes and cache directories. */
@NullMarked
package dev.quintmbt.core.io;

import org.jspecify.annotations.NullMarked;
