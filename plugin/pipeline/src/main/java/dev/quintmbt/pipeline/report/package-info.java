/** The console summary, {@code report.json} and the HTML report. */
@NullMarked
package dev.quintmbt.pipeline.report;

import org.jspecify.annotations.NullMarked;
