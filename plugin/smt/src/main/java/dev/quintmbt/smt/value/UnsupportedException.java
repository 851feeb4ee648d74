package dev.quintmbt.smt.value;

/** A construct that has no symbolic encoding. The message is a noun phrase that names it. */
public final class UnsupportedException extends RuntimeException {
    private static final int NO_SITE = -1;

    private final int site;

    public UnsupportedException(String construct) {
        this(construct, NO_SITE);
    }

    private UnsupportedException(String construct, int site) {
        super(construct, null, false, false);
        this.site = site;
    }

    public int getSite() {
        return site;
    }

    /** Returns this exception at {@code enclosingSite}, unless it has a site already. */
    public UnsupportedException withDefaultSite(int enclosingSite) {
        return site != NO_SITE ? this : new UnsupportedException(String.valueOf(getMessage()), enclosingSite);
    }
}
