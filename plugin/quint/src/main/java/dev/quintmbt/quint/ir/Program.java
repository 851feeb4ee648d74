package dev.quintmbt.quint.ir;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.source.SourceMap;
import dev.quintmbt.core.source.SourceRange;
import dev.quintmbt.core.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A typechecked root file and its transitive imports. */
public record Program(Map<String, QuintModule> modules, Map<Integer, Type> types, SourceMap sourceMap) {

    public Type typeOf(int id) {
        Type type = types.get(id);
        return type != null ? type : new Type.Unknown("#" + id);
    }

    public @Nullable SourceRange locationOf(int id) {
        return sourceMap.findLocation(id);
    }

    /** Formats {@code message} with the location and source line of the node {@code id}. */
    public String explain(int id, String message) {
        return sourceMap.formatDiagnostic(id, message);
    }

    /** Returns the modules declared in the root file, in source order. */
    public List<QuintModule> listRootFileModules() {
        String file = sourceMap.sources().texts().keySet().iterator().next();
        return modules.values().stream()
                .filter(module -> requireNonNull(locationOf(module.id())).file().equals(file))
                .sorted(Comparator.comparingInt(QuintModule::id))
                .toList();
    }
}
