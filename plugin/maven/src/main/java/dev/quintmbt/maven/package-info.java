/** The mojos. They read Maven's configuration and delegate to the pipeline. */
@NullMarked
package dev.quintmbt.maven;

import org.jspecify.annotations.NullMarked;
