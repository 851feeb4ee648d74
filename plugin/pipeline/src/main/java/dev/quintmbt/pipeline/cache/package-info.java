/** Incremental builds: content-addressed cache keys, the manifest, the shared cache and removal of stale output. */
@NullMarked
package dev.quintmbt.pipeline.cache;

import org.jspecify.annotations.NullMarked;
