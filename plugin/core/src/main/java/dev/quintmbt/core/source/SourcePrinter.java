package dev.quintmbt.core.source;

/** Prints parts of a spec without comments or layout. Obligation ids and waiver hashes are made from this text. */
public interface SourcePrinter {
    /** Prints the expression at {@code site}, on one line. */
    String printExpression(int site);

    /** Prints the top-level declaration that contains {@code site}, or the module at {@code site}. */
    String printDeclaration(int site);
}
