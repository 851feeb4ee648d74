package dev.quintmbt.quint.ir;

import java.util.List;

/** A module in Quint's IR. */
public record QuintModule(int id, String name, String doc, List<Declaration> declarations) {
    public <D extends Declaration> List<D> listDeclarations(Class<D> kind) {
        return declarations.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
