package dev.quintmbt.core.source;

/**
 * A site identifies an expression in one instance of its module. It is the expression's source id, plus the number of
 * the instance if the module has several.
 */
public final class Sites {
    private static final int SOURCE_ID_BITS = 22;
    public static final int MAX_INSTANCE = (1 << (Integer.SIZE - 1 - SOURCE_ID_BITS)) - 1;

    private Sites() {}

    /** @param instance from 1, or 0 if the module has only one */
    public static int of(int sourceId, int instance) {
        return sourceId | instance << SOURCE_ID_BITS;
    }

    public static int toSourceId(int site) {
        return site < 0 ? site : site & ((1 << SOURCE_ID_BITS) - 1);
    }
}
