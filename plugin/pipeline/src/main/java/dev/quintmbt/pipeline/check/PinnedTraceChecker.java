package dev.quintmbt.pipeline.check;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.conformance.TraceMatcher;
import dev.quintmbt.core.io.Digest;
import dev.quintmbt.core.trace.ItfReader;
import dev.quintmbt.core.trace.Trace;
import dev.quintmbt.core.transition.CheckFailure;
import dev.quintmbt.core.transition.Transition;
import dev.quintmbt.pipeline.spec.SpecContext;
import dev.quintmbt.pipeline.suite.TraceKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Validates each pinned trace against the current spec, and checks the invariants in its states. */
final class PinnedTraceChecker {
    private static final long MAX_BYTES = 256L << 20;

    private final SpecContext spec;
    private final CheckResult checkResult;

    PinnedTraceChecker(SpecContext spec, CheckResult checkResult) {
        this.spec = spec;
        this.checkResult = checkResult;
    }

    /** @param files by path relative to the project */
    void check(Map<String, Path> files) {
        if (files.isEmpty()) {
            return;
        }
        TraceMatcher matcher = new TraceMatcher(spec.getReplayer());
        files.forEach((name, file) -> {
            try {
                check(name, readTrace(name, file), matcher);
            } catch (SpecException e) {
                checkResult.addFailure(new SpecFailure.InvalidPin(name, e));
            }
        });
    }

    private void check(String name, Trace stored, TraceMatcher matcher) {
        List<Transition> transitions;
        try {
            transitions = matcher.matchTrace(stored.steps());
        } catch (SpecException e) {
            throw new SpecException(
                    "The pinned trace " + name + " does not fit the spec at " + e.getMessage()
                            + "\nIf the spec is right, edit or delete the file."
                            + checkResult.foldDetector.explainFailure(),
                    e);
        }
        for (int i = 0; i < transitions.size(); i++) {
            CheckFailure failure =
                    spec.getReplayer().checkState(transitions.get(i).state(), checkResult.observed);
            if (failure != null) {
                new CounterexampleReporter(spec, checkResult)
                        .reportFailure(
                                failure, transitions.subList(0, i + 1), "This is the pinned trace " + name + ".");
                return;
            }
        }
        checkResult.temporal.inspectTrace(transitions, "This is the pinned trace " + name + ".", false);
        String fileName = name.substring(name.lastIndexOf('/') + 1).replaceAll("(?i)(\\.itf)?(\\.json)?(\\.txt)?$", "");
        // Non-ASCII characters are removed from ids, so a hash of the file name keeps the id unique.
        String id = fileName.chars().allMatch(character -> character < 128)
                ? fileName
                : Digest.computeShortDigest(Normalizer.normalize(fileName, Normalizer.Form.NFC))
                                .substring(0, 6) + "-" + fileName;
        String description = "The pinned trace `" + name + "`."
                + (stored.meta().containsKey(Trace.FORMAT_VERSION) ? "\n\n" + stored.getDescription() : "");
        Map<String, String> meta = new TreeMap<>(Map.of(Trace.DESCRIPTION, description.strip()));
        // Another tool may use the same key for something else.
        if (stored.meta().containsKey(Trace.FORMAT_VERSION) && stored.meta().containsKey(Trace.THREADS)) {
            requireConcurrentTest(name, stored);
            meta.put(Trace.THREADS, stored.meta().get(Trace.THREADS));
        }
        checkResult.suite.addTrace(TraceKind.PINNED, "pinned-" + id, transitions, meta);
    }

    private void requireConcurrentTest(String name, Trace scenario) {
        try {
            int threadCount = scenario.parseThreadCallCounts().size();
            if (spec.settings().java().fuzzing().threads() == 1
                    && spec.settings().isReplayEnabled()) {
                throw new SpecException(
                        "it is a scenario for " + threadCount + " threads, which only a concurrent test can run."
                                + " Set threads in the spec's entry, or delete the file.");
            }
        } catch (SpecException e) {
            throw new SpecException("The pinned trace " + name + " cannot be used: " + e.getMessage(), e);
        }
    }

    private static Trace readTrace(String name, Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new SpecException(name + " is larger than the limit of 256 MiB for a trace.");
            }
            return ItfReader.read(name, bytes);
        } catch (SpecException e) {
            boolean isNamedAsTrace = name.toLowerCase(Locale.ROOT).matches(".*\\.(json|itf).*");
            throw isNamedAsTrace
                    ? e
                    : new SpecException(
                            e.getMessage()
                                    + "\nEvery file in that directory is read as a trace, apart from Markdown. Move this file if it is not a trace.",
                            e);
        } catch (IOException e) {
            throw new SpecException(name + " cannot be read (" + e + ").", e);
        }
    }
}
