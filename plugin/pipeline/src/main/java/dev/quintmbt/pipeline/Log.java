package dev.quintmbt.pipeline;

/** A logger that is independent of the Maven API. */
public interface Log {
    void info(String message);

    void warn(String message);
}
