package dev.quintmbt.it.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Samples the resident set size of each descendant process, and keeps its peak and that of the sum. Linux only. */
final class PeakMemory implements AutoCloseable {
    private static final Pattern RSS_PATTERN = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    private final AtomicLong peakKib = new AtomicLong();
    private final Map<String, Long> peakKibByCommandLine = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @SuppressWarnings("FutureReturnValueIgnored")
    PeakMemory() {
        timer.scheduleWithFixedDelay(this::takeSample, 0, 50, TimeUnit.MILLISECONDS);
    }

    private void takeSample() {
        long totalKib = 0;
        for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
            long residentKib = readResidentKib(process);
            peakKibByCommandLine.merge(process.info().commandLine().orElse(""), residentKib, Math::max);
            totalKib += residentKib;
        }
        peakKib.accumulateAndGet(totalKib, Math::max);
    }

    /** Returns the highest peak of a single process whose command line contains {@code text}. */
    double getPeakMebibytes(String text) {
        return peakKibByCommandLine.entrySet().stream()
                        .filter(process -> process.getKey().contains(text))
                        .mapToLong(Map.Entry::getValue)
                        .max()
                        .orElseThrow()
                / 1024.0;
    }

    double getPeakMebibytes() {
        return peakKib.get() / 1024.0;
    }

    private static long readResidentKib(ProcessHandle process) {
        try {
            Matcher resident = RSS_PATTERN.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return resident.find() ? Long.parseLong(resident.group(1)) : 0;
        } catch (IOException _) {
            // The process has exited since it was listed.
            return 0;
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
