/** Discovers specs and groups them into the compilation units of a build plan. */
@NullMarked
package dev.quintmbt.pipeline.plan;

import org.jspecify.annotations.NullMarked;
