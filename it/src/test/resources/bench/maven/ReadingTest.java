package acme;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.ObjectMapper;

/** The least that a hand-made replay of any spec does: it reads each trace. */
class ReadingTest {
    private final ObjectMapper json = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> traces() {
        return Stream.of(new File("traces").listFiles())
                .map(file -> DynamicTest.dynamicTest(
                        file.getName(),
                        () -> assertFalse(json.readTree(file).path("states").isEmpty())));
    }
}
