/** Declares each setting, and resolves its value from properties, the spec's entry and the plugin's configuration. */
@NullMarked
package dev.quintmbt.pipeline.settings;

import org.jspecify.annotations.NullMarked;
