/** Generates the typed adapter interface, the recorder and one JUnit class for each trace. */
@NullMarked
package dev.quintmbt.pipeline.codegen;

import org.jspecify.annotations.NullMarked;
