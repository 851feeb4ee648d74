package dev.quintmbt.quint.bridge;

import dev.quintmbt.quint.ir.Program;
import java.util.Map;

/**
 * A file that Quint has parsed and typechecked.
 *
 * @param hashes the SHA-256 of {@code file} and of its transitive imports, keyed by project-relative path
 */
public record LoadedSpec(String file, Program program, Map<String, String> hashes) {}
