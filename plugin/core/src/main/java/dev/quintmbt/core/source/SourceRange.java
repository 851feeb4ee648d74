package dev.quintmbt.core.source;

/** A range in a source file. Lines and columns are 1-based, columns count code points, and the end is inclusive. */
public record SourceRange(String file, int line, int column, int endLine, int endColumn) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
