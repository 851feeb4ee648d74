package dev.quintmbt.it.bench;

/** The build time of the empty project after a Java edit, and the overheads of the baseline and the plugin. */
record Round(double emptySeconds, double baselineSeconds, double pluginSeconds) {
    /**
     * Subtracts the empty build of the same round from each build, because CPU speed drifts. {@code quintSeconds} is
     * the duration of the three Quint commands, and is added to the baseline.
     */
    static Round measureBuilds(
            String goals, TimedProject empty, TimedProject baseline, double quintSeconds, TimedProject plugin) {
        double emptyBuildSeconds = empty.editJava().timeMaven(goals);
        return new Round(
                emptyBuildSeconds,
                quintSeconds + baseline.editJava().timeMaven(goals) - emptyBuildSeconds,
                plugin.editJava().timeMaven(goals) - emptyBuildSeconds);
    }

    double getOverheadRatio() {
        return pluginSeconds / baselineSeconds;
    }
}
