package dev.quintmbt.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;

/** The settings of the goals that evaluate a build's results. */
@SuppressWarnings("unused")
abstract class AbstractResultsMojo extends AbstractQuintMojo {
    /** A Markdown file of numbered requirements, which the specs' doc comments cite with "@req". */
    @Parameter(property = "quint.requirements")
    private String requirements;

    /** Comma-separated directories that contain the target/quint directories of all shards. */
    @Parameter(property = "quint.results")
    private List<String> results;

    AbstractResultsMojo(RepositorySystem repositories) {
        super(repositories);
    }
}
