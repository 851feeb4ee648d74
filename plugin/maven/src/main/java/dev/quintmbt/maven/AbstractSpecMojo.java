package dev.quintmbt.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/** The settings of the goals that process specs. */
@SuppressWarnings("unused")
abstract class AbstractSpecMojo extends AbstractQuintMojo {
    /** Comma-separated seeds of the random traces: decimal, 0x for hex, or "random" to generate and log a seed. */
    @Parameter(property = "quint.seeds", defaultValue = "1")
    private List<String> seeds;

    /** The number of random traces to replay per seed. They are distinct, so a small model may have fewer. */
    @Parameter(property = "quint.nTraces", defaultValue = "20")
    private String nTraces;

    /** The maximum number of steps in a random trace. */
    @Parameter(property = "quint.maxSteps", defaultValue = "20")
    private String maxSteps;

    /**
     * The number of samples per seed that are checked against the invariants, and the number of runs of a randomized
     * test. By default the larger of 100 and five times nTraces.
     */
    @Parameter(property = "quint.maxSamples")
    private String maxSamples;

    /**
     * The evaluator of tests and samples: "typescript" is Quint's own and "jvm" is this plugin's faster one. "auto"
     * selects Quint's, unless it cannot evaluate the spec or would take too long.
     */
    @Parameter(property = "quint.backend", defaultValue = "auto")
    private String backend;

    /** The modules, invariants, tests, assumptions and temporal properties that are deliberately not checked. */
    @Parameter(property = "quint.ignore")
    private List<String> ignore;

    /** The search budget of the exhaustive check and of directed traces: "off", "quick", "thorough" or "complete". */
    @Parameter(property = "quint.search", defaultValue = "quick")
    private String search;

    /** The maximum depth of the exhaustive check, in steps. By default unbounded. */
    @Parameter(property = "quint.searchDepth")
    private String searchDepth;

    /** "auto" gives the integer choices that the search cannot enumerate to an SMT solver; "off" only samples them. */
    @Parameter(property = "quint.solver", defaultValue = "auto")
    private String solver;

    /** Fails the build if a reachable state has no successor. */
    @Parameter(property = "quint.failOnDeadlock", defaultValue = "false")
    private String failOnDeadlock;

    /** The most steps that each spec's fuzz test replays. 0 turns it off. Default: 50000, or no limit if fuzzTime is set. */
    @Parameter(property = "quint.fuzzSteps")
    private String fuzzSteps;

    /** How long each spec's fuzz test and concurrent test may run, such as 10m. 0 turns both off. Default: 2s. */
    @Parameter(property = "quint.fuzzTime")
    private String fuzzTime;

    /** Which traces are also written as ITF files: "auto" leaves out those of over 250,000 values, and "all" none. */
    @Parameter(property = "quint.itf", defaultValue = "auto")
    private String itf;

    /** The package of generated code and adapters. By default it is derived from the groupId. */
    @Parameter(property = "quint.packageName")
    private String packageName;

    /** The names of the specs to check and replay, separated by commas. By default all. */
    @Parameter(property = "quint.only")
    private List<String> only;

    /** Also caches the output of generate in the local repository, so a clean build need not check unchanged specs. */
    @Parameter(property = "quint.cache", defaultValue = "true")
    private String cache;

    /** The timeout for the checks of one spec, such as 90s or 10m. 0 disables it. */
    @Parameter(property = "quint.timeout", defaultValue = "5m")
    private String timeout;

    /** An installed Node to run Quint on instead of the embedded one, as a path or a command's name. */
    @Parameter(property = "quint.node")
    private String node;

    /** The shard of the traces to replay, as INDEX/COUNT such as 2/5, to split them over several jobs. */
    @Parameter(property = "quint.shard")
    private String shard;

    /** The plugin that runs the generated tests: "surefire" names them *Test, and "failsafe" names them *IT. */
    @Parameter(property = "quint.runner", defaultValue = "surefire")
    private String runner;

    /** Adds calls that the spec forbids to the traces. The adapter must reject them by throwing a Refusal. */
    @Parameter(property = "quint.refusals", defaultValue = "false")
    private String refusals;

    /** Gives the instances of a module one adapter and one set of Java types, which are named after that module. */
    @Parameter(property = "quint.shareAdapter", defaultValue = "false")
    private String shareAdapter;

    AbstractSpecMojo(RepositorySystem repositories) {
        super(repositories);
    }
}
