/** A linked spec together with its settings and the engine objects derived from it. */
@NullMarked
package dev.quintmbt.pipeline.spec;

import org.jspecify.annotations.NullMarked;
