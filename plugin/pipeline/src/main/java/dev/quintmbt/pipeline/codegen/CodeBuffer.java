package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** Accumulates a single {@link CodeBlock} whose only arguments are types. JavaPoet is slow on many small blocks. */
final class CodeBuffer {
    private final StringBuilder format = new StringBuilder();
    private final List<Object> types = new ArrayList<>();

    CodeBuffer appendText(String text) {
        format.append(text.replace("$", "$$"));
        return this;
    }

    /** @param type a {@link Class} or a JavaPoet type name */
    CodeBuffer appendType(Object type) {
        format.append("$T");
        types.add(type);
        return this;
    }

    /** Appends a parenthesised, comma-separated list, calling {@code argumentWriter} for each index. */
    CodeBuffer appendArguments(int count, IntConsumer argumentWriter) {
        format.append('(');
        for (int i = 0; i < count; i++) {
            format.append(i == 0 ? "" : ", ");
            argumentWriter.accept(i);
        }
        format.append(')');
        return this;
    }

    CodeBlock toCodeBlock() {
        return CodeBlock.of(format.toString(), types.toArray());
    }
}
