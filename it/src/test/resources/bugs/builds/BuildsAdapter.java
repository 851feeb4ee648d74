package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives a build cache with the named bug, or a correct one for the empty name. */
public class BuildsAdapter implements BuildsSpec.Adapter {
    private final BuildCache cache;
    private BuildCache.Summary last = new BuildCache.Summary();

    public BuildsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public BuildsAdapter(String bug) {
        cache = new BuildCache(bug);
        cache.declare("core", 1);
        cache.declare("lib", 1);
        cache.declare("app", 2);
        cache.addDependency("app", "lib");
    }

    @Override
    public void init(BuildsSpec.State initial) {}

    @Override
    public void edit(String target, BuildsSpec.Content content) {
        command(() -> cache.edit(target, source(content)));
    }

    @Override
    public void addDependency(String target, String dependency) {
        command(() -> cache.addDependency(target, dependency));
    }

    @Override
    public void removeDependency(String target, String dependency) {
        command(() -> cache.removeDependency(target, dependency));
    }

    @Override
    public void build(String target) {
        last = cache.build(target);
    }

    @Override
    public void dryRun(String target) {
        last = cache.dryRun(target);
    }

    @Override
    public void clean(String target) {
        command(() -> cache.clean(target));
    }

    private void command(Runnable call) {
        call.run();
        last = new BuildCache.Summary();
    }

    public BuildsSpec.State view() {
        Map<String, BuildsSpec.Content> sources = new HashMap<>();
        Set<BuildsSpec.Edge> edges = new HashSet<>();
        for (BuildCache.Target target : cache.targets()) {
            sources.put(target.name, content(target.source));
            target.dependencies.forEach(dependency -> edges.add(new BuildsSpec.Edge(target.name, dependency)));
        }
        List<BuildsSpec.Artifact> artifacts =
                cache.oldestFirst().stream().map(BuildsAdapter::artifact).toList();
        return new BuildsSpec.State(
                sources, edges, artifacts, new BuildsSpec.Report(last.compiled(), last.reused(), last.failed()));
    }

    private static BuildsSpec.Artifact artifact(BuildCache.Key key) {
        Map<String, BuildsSpec.Content> inputs = new HashMap<>();
        key.inputs().forEach((name, source) -> inputs.put(name, content(source)));
        return new BuildsSpec.Artifact(key.target(), inputs);
    }

    private static BuildCache.Source source(BuildsSpec.Content content) {
        return switch (content) {
            case Original -> BuildCache.Source.ORIGINAL;
            case Edited -> BuildCache.Source.EDITED;
            case Broken -> BuildCache.Source.BROKEN;
        };
    }

    private static BuildsSpec.Content content(BuildCache.Source source) {
        return switch (source) {
            case ORIGINAL -> BuildsSpec.Content.Original;
            case EDITED -> BuildsSpec.Content.Edited;
            case BROKEN -> BuildsSpec.Content.Broken;
        };
    }

    @Override
    public void observe(BuildsSpec.Check check) {
        BuildsSpec.State state = view();
        check.sources(state.sources()).edges(state.edges()).cache(state.cache()).report(state.report());
    }

    @Override
    public String toString() {
        return last + " " + cache;
    }
}
