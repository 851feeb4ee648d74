package dev.quintmbt.pipeline.codegen;

import com.palantir.javapoet.ClassName;

/** The classes that generated code uses from quint-junit and JUnit, neither of which the plugin itself loads. */
final class RuntimeTypes {
    private static final String RUNTIME = "dev.quintmbt.junit";
    private static final String JUPITER = "org.junit.jupiter.api";

    static final ClassName SPEC_ADAPTER = ClassName.get(RUNTIME, "SpecAdapter");
    static final ClassName SPEC_CHECK = ClassName.get(RUNTIME, "SpecCheck");
    static final ClassName SPEC_RECORDER = ClassName.get(RUNTIME, "SpecRecorder");
    static final ClassName SPEC_BINDING = ClassName.get(RUNTIME, "SpecBinding");
    static final ClassName OBSERVATION = ClassName.get(RUNTIME, "Observation");
    static final ClassName REPLAY = ClassName.get(RUNTIME, "Replay");
    static final ClassName FUZZER = ClassName.get(RUNTIME, "Fuzzer");
    static final ClassName CONCURRENT_TESTER = ClassName.get(RUNTIME, "ConcurrentTester");
    static final ClassName SPEC_HISTORY = ClassName.get(RUNTIME, "SpecHistory");
    static final ClassName QUINT_NAME = ClassName.get(RUNTIME, "QuintName");
    static final ClassName TEST = ClassName.get(JUPITER, "Test");
    static final ClassName DISPLAY_NAME = ClassName.get(JUPITER, "DisplayName");
    static final ClassName TAG = ClassName.get(JUPITER, "Tag");

    private RuntimeTypes() {}
}
