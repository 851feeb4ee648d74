package dev.quintmbt.core.obligation;

import java.util.List;

/**
 * The ids of a model's obligations, by what exercises them. A test reads it to count what a replay really did.
 *
 * @param observations in the order of the model's observations
 */
public record ObligationIndex(List<Entry> arms, List<String> observations) {
    public static final String FILE = "obligations.json";

    /**
     * An arm of a branch, or the entry of a cited definition.
     *
     * @param action the method in whose calls the arm counts; empty if it counts in every step
     * @param index -1 for the entry of the definition at {@code site}
     */
    public record Entry(String action, int site, int index, String id) {}
}
