/** The runtime of generated tests: replays a trace against an adapter, compares states, and reports failures. */
@NullMarked
package dev.quintmbt.junit;

import org.jspecify.annotations.NullMarked;
