/** The goal {@code init}: adds the plugin to a pom, and writes the files that a project starts with. */
@NullMarked
package dev.quintmbt.pipeline.init;

import org.jspecify.annotations.NullMarked;
