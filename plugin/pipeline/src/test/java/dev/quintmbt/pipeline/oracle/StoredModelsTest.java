package dev.quintmbt.pipeline.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.io.AtomicFiles;
import dev.quintmbt.core.store.ModelSerializer;
import dev.quintmbt.pipeline.settings.LayeredSettings;
import dev.quintmbt.pipeline.settings.Settings;
import dev.quintmbt.pipeline.testing.Repository;
import dev.quintmbt.pipeline.testing.Specs;
import dev.quintmbt.quint.link.ModelOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's fixtures are what the front end links today. Rewrite them with {@code -Dgolden.update=true}. */
class StoredModelsTest {
    private static final Path DIRECTORY = Repository.resolve("plugin/core/src/test/resources/models");

    @ParameterizedTest
    @ValueSource(strings = {"account", "expressions", "grid", "jugs", "shelves"})
    void fixtureMatchesItsSpec(String name) {
        byte[] json = ModelSerializer.write(Specs.linkModel(DIRECTORY.resolve(name + ".qnt"), createOptions(name)));
        Path fixture = DIRECTORY.resolve(name + ".json");
        if (Boolean.getBoolean("golden.update")) {
            AtomicFiles.write(fixture, json);
        }
        assertThat(fixture).hasBinaryContent(json);
    }

    private static ModelOptions createOptions(String name) {
        Map<String, String> settings = name.equals("shelves")
                ? Map.of("main", name, "returns", "reply", "internal", "amount, expire")
                : Map.of("main", name);
        return Settings.read(new LayeredSettings(List.of(settings)), "acme", 0).selection();
    }
}
