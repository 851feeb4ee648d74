package com.example.save;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The saver, or a faulty one that {@code -Dvariant=NAME} selects to show a failure. */
final class Variants {
    private Variants() {}

    static Saver saver(Disk disk) {
        String variant = System.getProperty("variant", "correct");
        return new Saver(disk) {
            @Override
            protected Set<Path> recover(List<Path> replaced, Set<Path> torn) {
                return switch (variant) {
                    case "correct" -> super.recover(replaced, torn);
                    case "leaves-torn-file" -> super.recover(replaced, Set.of());
                    case "skips-earlier-files" -> super.recover(List.of(), torn);
                    case "silent-on-failed-restore" -> {
                        super.recover(replaced, torn);
                        yield Set.of();
                    }
                    default -> throw new IllegalArgumentException("No variant named " + variant);
                };
            }
        };
    }
}
