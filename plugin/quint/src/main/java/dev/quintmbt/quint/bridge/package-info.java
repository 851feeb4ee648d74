/** Runs Quint in a child process, and exchanges one line of JSON for each request and response. */
@NullMarked
package dev.quintmbt.quint.bridge;

import org.jspecify.annotations.NullMarked;
