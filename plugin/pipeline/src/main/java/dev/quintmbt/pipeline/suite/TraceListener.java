package dev.quintmbt.pipeline.suite;

import dev.quintmbt.core.trace.Trace;

/** Receives each trace to replay as soon as it is found. */
@FunctionalInterface
public interface TraceListener {
    TraceListener NONE = (_, _, _) -> {};

    void onTrace(String id, TraceKind kind, Trace trace);
}
