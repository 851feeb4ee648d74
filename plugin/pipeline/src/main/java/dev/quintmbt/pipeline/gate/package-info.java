/** Joins replay results with obligations, requirements and waivers, and decides whether the gate passes. */
@NullMarked
package dev.quintmbt.pipeline.gate;

import org.jspecify.annotations.NullMarked;
