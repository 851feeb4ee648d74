package dev.quintmbt.it.bench;

import dev.quintmbt.junit.Fuzzer;
import dev.quintmbt.junit.Replay;
import dev.quintmbt.junit.ReplayException;
import dev.quintmbt.pipeline.cache.BuiltSpec;
import dev.quintmbt.pipeline.codegen.JavaNames;
import dev.quintmbt.pipeline.testing.ProcessResult;
import dev.quintmbt.pipeline.testing.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/** A service whose tests are generated and compiled, ready to run with any of its bugs. */
final class CompiledService implements AutoCloseable {
    final Service service;
    final TestProject project;
    final BuiltSpec spec;
    final URLClassLoader loader;

    /**
     * @param seconds until the last adapter was closed: with shrinking off, the time to the failure
     * @param message empty unless a replay failed
     */
    record RunResult(double seconds, String message) {
        boolean failed() {
            return !message.isEmpty();
        }

        int getFailingStep() {
            return (int) new ProcessResult(1, message, 0).findLastNumber("(?s)^.*? step (\\d+), ");
        }
    }

    CompiledService(Service service) throws IOException {
        this.service = service;
        this.project = service.createProject(getDirectory(service.name()));
        this.spec = project.generate().getFirst();
        project.compileTests();
        this.loader = project.createClassLoader();
    }

    static Path getDirectory(String serviceName) {
        return Path.of("target/bench/bugs", serviceName).toAbsolutePath();
    }

    /**
     * Replays the stored traces {@code traceIds}, and then runs the fuzzer, until the first failure.
     *
     * @param bugName empty for the correct service
     */
    static RunResult runTests(
            ClassLoader loader,
            String serviceName,
            String bugName,
            Collection<String> traceIds,
            long seed,
            long maxSteps,
            Duration maxTime)
            throws ReflectiveOperationException {
        String prefix = TestProject.PACKAGE + "." + JavaNames.toUpperCamel(serviceName);
        Class<?> specClass = loader.loadClass(prefix + "Spec");
        var constructor = loader.loadClass(prefix + "Adapter").getConstructor(String.class);
        AtomicLong closeTime = new AtomicLong();
        Callable<?> adapters = () -> recordCloseTime(constructor.newInstance(bugName), closeTime);
        var openReplay = specClass.getMethod("replay", Class.class, String.class, Callable.class);
        long start = System.nanoTime();
        String message = "";
        try {
            for (String id : traceIds) {
                Replay<?> replay = (Replay<?>) openReplay.invoke(null, specClass, id, adapters);
                replay.rest();
                replay.finish();
            }
            Fuzzer fuzzer = (Fuzzer)
                    specClass.getMethod("fuzzer", Class.class, Callable.class).invoke(null, specClass, adapters);
            fuzzer.seed(seed).maxSteps(maxSteps).maxTime(maxTime).run();
        } catch (AssertionError | ReplayException e) {
            message = e.getMessage();
        }
        return new RunResult((closeTime.get() - start) / 1e9, message);
    }

    private static Object recordCloseTime(Object adapter, AtomicLong closeTime) {
        Class<?> type = adapter.getClass();
        return java.lang.reflect.Proxy.newProxyInstance(
                type.getClassLoader(), type.getInterfaces(), (_, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        closeTime.set(System.nanoTime());
                    }
                    try {
                        return method.invoke(adapter, arguments);
                    } catch (java.lang.reflect.InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
