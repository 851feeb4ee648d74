package dev.quintmbt.pipeline.codegen;

/** The text of one top-level class. */
public record JavaSource(String className, String text) {
    /** Returns the file's path relative to a source root. */
    public String getRelativePath() {
        return className.replace('.', '/') + ".java";
    }
}
