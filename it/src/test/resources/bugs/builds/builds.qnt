/// A build tool whose cache is keyed by the content of a target and of everything it depends on.
module builds {
  type Content = Original | Edited | Broken
  type Edge = { target: str, dependency: str }
  type Artifact = { target: str, inputs: str -> Content }
  type Report = { compiled: List[str], reused: List[str], failed: List[str] }
  type Progress = { cache: List[Artifact], report: Report }

  pure def edge(target: str, dependency: str): Edge = { target: target, dependency: dependency }

  /// Lowest layer first. A target may depend only on lower layers.
  pure val LAYERS = ["core", "lib", "app"]
  pure val TARGETS = Set("core", "lib", "app")
  pure val LEGAL_EDGES = Set(edge("lib", "core"), edge("app", "core"), edge("app", "lib"))
  pure val SIZE = Map("core" -> 1, "lib" -> 1, "app" -> 2)
  pure val CAPACITY = 6
  pure val NO_REPORT: Report = { compiled: [], reused: [], failed: [] }

  var sources: str -> Content
  var edges: Set[Edge]
  /// Least recently used first.
  var cache: List[Artifact]
  var report: Report

  pure def weight(entries: List[Artifact]): int = entries.foldl(0, (sum, a) => sum + SIZE.get(a.target))

  pure def trim(entries: List[Artifact]): List[Artifact] =
    entries.foldl(entries, (kept, _) => if (weight(kept) > CAPACITY) kept.tail() else kept)

  pure def stores(entries: List[Artifact], artifact: Artifact): bool = entries.select(a => a == artifact) != []

  def closure(target: str): Set[str] =
    LAYERS.foldl(Set(target), (found, _) =>
      found.union(edges.filter(e => found.contains(e.target)).map(e => e.dependency)))

  def artifactOf(target: str): Artifact = { target: target, inputs: closure(target).mapBy(t => sources.get(t)) }

  def schedule(target: str): List[str] = LAYERS.select(t => closure(target).contains(t))

  /// A target fails if any of its inputs is broken. Failures are not cached.
  def make(done: Progress, target: str): Progress = {
    val artifact = artifactOf(target)
    val r = done.report
    if (closure(target).exists(t => sources.get(t) == Broken))
      { ...done, report: { ...r, failed: r.failed.append(target) } }
    else if (done.cache.stores(artifact))
      {
        cache: done.cache.select(a => a != artifact).append(artifact),
        report: { ...r, reused: r.reused.append(target) },
      }
    else
      { cache: trim(done.cache.append(artifact)), report: { ...r, compiled: r.compiled.append(target) } }
  }

  action init = all {
    sources' = TARGETS.mapBy(_ => Original), edges' = Set(edge("app", "lib")), cache' = [], report' = NO_REPORT,
  }

  action edit(target: str, content: Content): bool = all {
    sources.get(target) != content,
    sources' = sources.set(target, content),
    edges' = edges, cache' = cache, report' = NO_REPORT,
  }

  action addDependency(target: str, dependency: str): bool = all {
    LEGAL_EDGES.exclude(edges).contains(edge(target, dependency)),
    edges' = edges.union(Set(edge(target, dependency))),
    sources' = sources, cache' = cache, report' = NO_REPORT,
  }

  action removeDependency(target: str, dependency: str): bool = all {
    edges.contains(edge(target, dependency)),
    edges' = edges.exclude(Set(edge(target, dependency))),
    sources' = sources, cache' = cache, report' = NO_REPORT,
  }

  action build(target: str): bool = {
    val done = schedule(target).foldl({ cache: cache, report: NO_REPORT }, (acc, t) => make(acc, t))
    all { cache' = done.cache, report' = done.report, sources' = sources, edges' = edges }
  }

  /// Says which of the targets needed are in the cache now and which are not, and changes nothing.
  action dryRun(target: str): bool = all {
    report' = {
      compiled: schedule(target).select(t => not(cache.stores(artifactOf(t)))),
      reused: schedule(target).select(t => cache.stores(artifactOf(t))),
      failed: [],
    },
    sources' = sources, edges' = edges, cache' = cache,
  }

  /// Drops every cached version of one target.
  action clean(target: str): bool = all {
    cache' = cache.select(a => a.target != target),
    sources' = sources, edges' = edges, report' = NO_REPORT,
  }

  action step = {
    nondet target = TARGETS.oneOf()
    any {
      nondet content = Set(Original, Edited, Broken).oneOf()
      edit(target, content),
      nondet dependency = TARGETS.oneOf()
      any { addDependency(target, dependency), removeDependency(target, dependency) },
      build(target),
      dryRun(target),
      clean(target),
    }
  }

  invariant fits = weight(cache) <= CAPACITY
  invariant nothingBrokenIsCached = cache.select(a => a.inputs.keys().exists(t => a.inputs.get(t) == Broken)) == []
}
