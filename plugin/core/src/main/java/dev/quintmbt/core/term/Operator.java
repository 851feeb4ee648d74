package dev.quintmbt.core.term;

/** A built-in operator. */
public enum Operator {
    AND("and"),
    OR("or"),
    NOT("not"),
    IMPLIES("implies"),
    IFF("iff"),
    EQUAL("=="),
    NOT_EQUAL("!="),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    MODULO("%"),
    POWER("^"),
    NEGATE("iuminus"),
    ASSERT("assert"),
    SET("Set"),
    IN("in"),
    CONTAINS("contains"),
    SUBSET("subseteq"),
    EXISTS("exists"),
    FORALL("forall"),
    IS_FINITE("isFinite"),
    SIZE("size"),
    UNION("union"),
    INTERSECT("intersect"),
    EXCLUDE("exclude"),
    FILTER("filter"),
    IMAGE("map"),
    FOLD("fold"),
    FLATTEN("flatten"),
    POWERSET("powerset"),
    TUPLES("tuples"),
    SET_OF_MAPS("setOfMaps"),
    ALL_LISTS("allLists"),
    ALL_LISTS_UP_TO("allListsUpTo"),
    TO("to"),
    GET_ONLY_ELEMENT("getOnlyElement"),
    CHOOSE_SOME("chooseSome"),
    MAP("Map"),
    MAP_BY("mapBy"),
    SET_TO_MAP("setToMap"),
    KEYS("keys"),
    GET("get"),
    PUT("put"),
    REPLACE("set"),
    REPLACE_BY("setBy"),
    LIST("List"),
    RANGE("range"),
    LENGTH("length"),
    HEAD("head"),
    TAIL("tail"),
    NTH("nth"),
    INDICES("indices"),
    APPEND("append"),
    CONCAT("concat"),
    SLICE("slice"),
    REPLACE_AT("replaceAt"),
    SELECT("select"),
    FOLD_LEFT("foldl"),
    FOLD_RIGHT("foldr"),
    RECORD("Rec"),
    FIELD("field"),
    WITH("with"),
    FIELD_NAMES("fieldNames"),
    TUPLE("Tup"),
    ITEM("item"),
    VARIANT("variant"),
    THEN("then"),
    EXPECT("expect"),
    REPS("reps"),
    FAIL("fail"),
    DEBUG("q::debug"),
    // The temporal operators occur only in temporal properties, and are lowered before evaluation.
    ALWAYS("always"),
    EVENTUALLY("eventually"),
    LEADS_TO("leadsTo"),
    WEAK_FAIR("weakFair"),
    STRONG_FAIR("strongFair"),
    NEXT("next"),
    OR_KEEP("orKeep"),
    MUST_CHANGE("mustChange"),
    ENABLED("enabled"),
    /** Takes an id and a condition, which is negated if the frame inverts that id. Not available to specs. */
    INVERTIBLE("#invertible");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    /** Returns the spelling that messages use. */
    public String getSymbol() {
        return symbol;
    }

    public boolean isTemporal() {
        return compareTo(ALWAYS) >= 0 && compareTo(ENABLED) <= 0;
    }
}
