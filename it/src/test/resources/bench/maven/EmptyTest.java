package acme;

import org.junit.jupiter.api.Test;

/** The baseline: what any project with a test costs. */
class EmptyTest {
    @Test
    void nothing() {}
}
