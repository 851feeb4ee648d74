package dev.quintmbt.quint.link;

import static java.util.Objects.requireNonNull;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.source.Sites;
import dev.quintmbt.core.term.QualifiedName;
import dev.quintmbt.quint.ir.Declaration;
import dev.quintmbt.quint.ir.Expr;
import dev.quintmbt.quint.ir.Program;
import dev.quintmbt.quint.ir.QuintModule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The namespace of a module within one instance. Each instance has its own copy of every module that it imports. */
public final class Scope {
    private final Program program;
    private final QuintModule module;
    private final Instance instance;
    private final List<String> qualifiers;
    private final Map<String, Member> visible = new LinkedHashMap<>();
    private final Map<String, Member> exported = new LinkedHashMap<>();
    private final List<Scope> imports = new ArrayList<>();

    /** A declaration, in the scope that owns it. */
    public record Member(Declaration.Named declaration, Scope scope) {
        public QualifiedName name() {
            return QualifiedName.of(scope.qualifiers, declaration.name());
        }

        /** Compares declarations by id, since structural comparison of their bodies is slow. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Member member
                    && declaration.id() == member.declaration.id()
                    && scope.equals(member.scope);
        }

        @Override
        public int hashCode() {
            return 31 * declaration.id() + scope.hashCode();
        }
    }

    /** The expression that an instance binds to a constant, and the scope of that expression. */
    record ConstantBinding(Expr value, Scope scope) {}

    private static final class Instance {
        final Declaration.@Nullable Instance declaration;
        final @Nullable Scope declaredIn;
        final Map<String, Scope> modules = new HashMap<>();

        Instance(Declaration.@Nullable Instance declaration, @Nullable Scope declaredIn) {
            this.declaration = declaration;
            this.declaredIn = declaredIn;
        }
    }

    public static Scope createMain(Program program, QuintModule module) {
        return new Scope(program, module, new Instance(null, null), List.of());
    }

    private Scope(Program program, QuintModule module, Instance instance, List<String> qualifiers) {
        this.program = program;
        this.module = module;
        this.instance = instance;
        this.qualifiers = qualifiers;
        instance.modules.put(module.name(), this);

        Map<String, Scope> scopesByAlias = new HashMap<>();
        for (Declaration.Instance declared : module.listDeclarations(Declaration.Instance.class)) {
            Scope scope = createChild(declared.module(), new Instance(declared, this), declared.qualifier());
            scopesByAlias.put(Objects.requireNonNullElse(declared.qualifier(), declared.module()), scope);
            importMembers(scope, declared.qualifier(), null, false);
        }
        List<Declaration.Import> importsThenExports =
                new ArrayList<>(module.listDeclarations(Declaration.Import.class));
        importsThenExports.sort(Comparator.comparing(Declaration.Import::exported));
        for (Declaration.Import declared : importsThenExports) {
            Scope scope = declared.exported() ? scopesByAlias.get(declared.module()) : null;
            scope = scope != null ? scope : instance.modules.get(declared.module());
            if (scope == null && program.modules().containsKey(declared.module())) {
                scope = createChild(declared.module(), instance, declared.qualifier());
            }
            if (scope != null) {
                scopesByAlias.putIfAbsent(Objects.requireNonNullElse(declared.qualifier(), declared.module()), scope);
                importMembers(scope, declared.qualifier(), declared.importedName(), declared.exported());
            }
        }
        for (Declaration.Named localDeclaration : module.listDeclarations(Declaration.Named.class)) {
            visible.put(localDeclaration.name(), new Member(localDeclaration, this));
            exported.put(localDeclaration.name(), new Member(localDeclaration, this));
        }
    }

    private Scope createChild(String name, Instance owner, @Nullable String qualifier) {
        List<String> path = new ArrayList<>(owner == instance ? getInstanceQualifiers() : qualifiers);
        if (qualifier != null) {
            path.add(qualifier);
        }
        return new Scope(program, requireNonNull(program.modules().get(name)), owner, List.copyOf(path));
    }

    private void importMembers(
            Scope sourceScope, @Nullable String qualifier, @Nullable String importedName, boolean export) {
        imports.add(sourceScope);
        sourceScope.exported.forEach((name, member) -> {
            if (importedName == null || importedName.equals(name)) {
                String localName = qualifier == null ? name : qualifier + "::" + name;
                visible.put(localName, member);
                // Imports are not transitive, except for constants, which instances must be able to bind.
                if (export || member.declaration() instanceof Declaration.Const) {
                    exported.put(localName, member);
                }
            }
        });
    }

    public QuintModule getModule() {
        return module;
    }

    /** Returns the members visible in this scope, keyed by their name in it. */
    public Map<String, Member> getVisibleMembers() {
        return Collections.unmodifiableMap(visible);
    }

    /** Returns this scope and its transitive imports, in depth-first preorder. */
    public Set<Scope> getReachableScopes() {
        Set<Scope> visited = new LinkedHashSet<>();
        collectReachableScopes(visited);
        return visited;
    }

    /** Returns the constants of all reachable scopes that no instance binds. */
    public Set<String> listUnboundConstants() {
        return getReachableScopes().stream()
                .flatMap(scope -> scope.module.listDeclarations(Declaration.Const.class).stream()
                        .filter(constant -> scope.findBinding(constant) == null))
                .map(Declaration.Const::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Numbers, from 1, the reachable scopes of each module that has several. */
    Map<Scope, Integer> numberInstances() {
        Map<Scope, Integer> numbers = new HashMap<>();
        getReachableScopes().stream()
                .collect(Collectors.groupingBy(scope -> scope.module.name()))
                .forEach((name, scopes) -> {
                    if (scopes.size() > Sites.MAX_INSTANCE) {
                        throw new SpecException("Module " + name + " has " + scopes.size()
                                + " instances, and the limit is " + Sites.MAX_INSTANCE + ".");
                    }
                    for (int i = 0; scopes.size() > 1 && i < scopes.size(); i++) {
                        numbers.put(scopes.get(i), i + 1);
                    }
                });
        return numbers;
    }

    private void collectReachableScopes(Set<Scope> visited) {
        if (visited.add(this)) {
            imports.forEach(scope -> scope.collectReachableScopes(visited));
        }
    }

    /** Returns Quint's namespaces for the innermost instance enclosing this scope; empty outside any instance. */
    public List<String> getQuintNamespaces() {
        Declaration.Instance declared = instance.declaration;
        if (declared == null || instance.declaredIn == null) {
            return List.of();
        }
        return List.of(
                Objects.requireNonNullElse(declared.qualifier(), declared.module()), instance.declaredIn.module.name());
    }

    /** Returns the qualifiers of the instances enclosing this scope, without those of plain imports. */
    List<String> getInstanceQualifiers() {
        return instance.declaration == null
                ? List.of()
                : requireNonNull(instance.modules.get(instance.declaration.module())).qualifiers;
    }

    Member resolve(Expr.Name name) {
        Member member = visible.get(name.name());
        if (member != null && member.declaration().id() == name.target()) {
            return member;
        }
        // Quint also lets a module export an alias that only another module introduced.
        return getReachableScopes().stream()
                .flatMap(scope -> scope.exported.values().stream())
                .filter(candidate -> candidate.declaration().id() == name.target())
                .findFirst()
                .orElseThrow(() -> new SpecException(program.explain(
                        name.id(), "Cannot tell where " + name.name() + " comes from. Import its module directly.")));
    }

    @Nullable
    ConstantBinding findBinding(Declaration.Named constant) {
        Declaration.Instance declared = instance.declaration;
        Scope outer = instance.declaredIn;
        if (declared == null || outer == null) {
            return null;
        }
        Scope root = requireNonNull(instance.modules.get(declared.module()));
        for (Map.Entry<String, Expr> override : declared.overrides().entrySet()) {
            Member target = root.visible.get(override.getKey());
            if (target != null && target.declaration().id() == constant.id()) {
                return new ConstantBinding(override.getValue(), outer);
            }
        }
        return outer.findBinding(constant);
    }
}
