/** The file formats that the build and the test JVM exchange. */
@NullMarked
package dev.quintmbt.core.store;

import org.jspecify.annotations.NullMarked;
