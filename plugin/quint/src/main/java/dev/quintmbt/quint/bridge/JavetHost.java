package dev.quintmbt.quint.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.caoccao.javet.enums.JSRuntimeType;
import com.caoccao.javet.exceptions.JavetException;
import com.caoccao.javet.interop.V8Host;
import com.caoccao.javet.interop.loader.IJavetLibLoadingListener;
import com.caoccao.javet.interop.loader.JavetLibLoader;
import com.caoccao.javet.interop.options.NodeRuntimeOptions;
import com.caoccao.javet.values.reference.V8ValueFunction;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Main class of the child JVM: runs the bridge on Javet's Node, with requests on stdin and responses on stdout. */
public final class JavetHost {
    private static final int STACK_KIB = 64 * 1024;
    private static final int HEAP_MIB = 4096;

    private JavetHost() {}

    /** @param arguments the directory of the native library, and the path of the bridge's snapshot file */
    public static void main(String[] arguments) {
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        Runnable serverTask = () -> {
            try {
                serve(new File(arguments[0]), Path.of(arguments[1]), requests);
            } catch (Throwable e) {
                System.err.println(e);
                Runtime.getRuntime().halt(1);
            }
        };
        new Thread(null, serverTask, "quint", 2048L * STACK_KIB).start();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                requests.add(line);
            }
        } catch (IOException e) {
            System.err.println(e);
        }
        // End of input means that Maven has exited or closed the session, so abort any running evaluation.
        Runtime.getRuntime().halt(0);
    }

    private static void serve(File libraryDirectory, Path snapshotFile, BlockingQueue<String> requests)
            throws IOException, JavetException, InterruptedException {
        JavetLibLoader.setLibLoadingListener(new IJavetLibLoadingListener() {
            @Override
            public File getLibPath(JSRuntimeType type) {
                return libraryDirectory;
            }

            @Override
            public boolean isDeploy(JSRuntimeType type) {
                return false;
            }
        });
        NodeRuntimeOptions.V8_FLAGS
                .setUseStrict(false)
                .setMaxOldSpaceSize(HEAP_MIB)
                .setCustomFlags("--stack-size=" + STACK_KIB + " --min-semi-space-size=16");
        // A snapshot triggers warnings about the terminal modules that Quint imports and the bridge never uses.
        NodeRuntimeOptions.NODE_FLAGS.setNoWarnings(true);
        requireLibrary();
        V8ValueFunction requestHandler = Snapshot.restoreRuntime(snapshotFile)
                .getExecutor("bridge.connect()")
                .execute();
        OutputStream output = new FileOutputStream(FileDescriptor.out);
        while (true) {
            output.write((requestHandler.callString(null, requests.take()) + "\n").getBytes(UTF_8));
        }
    }

    /** Javet only records that its library did not load. The innermost cause has the dynamic linker's reason. */
    private static void requireLibrary() {
        // Javet would print stack traces that are longer than the part of the output that the build shows.
        PrintStream standardError = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        V8Host host;
        try {
            host = V8Host.getNodeInstance();
        } finally {
            System.setErr(standardError);
        }
        if (!host.isLibraryLoaded()) {
            Throwable cause = host.getLastException();
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            System.err.println("Javet's native library did not load: " + cause.getMessage() + "\n"
                    + "On Linux it needs glibc 2.29 or later, and a local repository that is not mounted noexec.");
            Runtime.getRuntime().halt(1);
        }
    }
}
