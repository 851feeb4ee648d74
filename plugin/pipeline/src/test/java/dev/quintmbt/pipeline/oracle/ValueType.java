package dev.quintmbt.pipeline.oracle;

/** The types of generated expressions. A machine has at most one variable of each. */
enum ValueType {
    INT("int", "counter"),
    SET("Set[int]", "members"),
    MAP("int -> Set[int]", "groups"),
    STRING("str", "owner");

    final String quintType;
    final String variableName;

    ValueType(String quintType, String variableName) {
        this.quintType = quintType;
        this.variableName = variableName;
    }
}
