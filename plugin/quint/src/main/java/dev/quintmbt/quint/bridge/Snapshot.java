package dev.quintmbt.quint.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.caoccao.javet.exceptions.JavetException;
import com.caoccao.javet.interop.NodeRuntime;
import com.caoccao.javet.interop.V8Host;
import com.caoccao.javet.interop.options.NodeRuntimeOptions;
import com.caoccao.javet.interop.options.RuntimeOptions;
import dev.quintmbt.core.io.CacheDirectories;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A V8 startup snapshot with the bridge loaded and warmed up. It contains no data from user specs. */
final class Snapshot {
    /** Large enough for the snapshots of several plugin versions. */
    private static final long MAX_DIRECTORY_BYTES = 64L << 20;

    private Snapshot() {}

    /**
     * Returns a runtime whose global {@code bridge} has the bridge's exports. Creates the snapshot if {@code file} is
     * missing or corrupt.
     *
     * @param file must be in a directory that contains only snapshots, since other entries may be evicted
     */
    static NodeRuntime restoreRuntime(Path file) throws JavetException {
        // V8 does not validate a snapshot, and would crash on a corrupt one.
        byte[] image = ChecksummedFiles.read(file);
        if (image.length == 0) {
            image = createImage();
            storeImage(file, image);
        }
        return createRuntime(new NodeRuntimeOptions().setSnapshotBlob(image));
    }

    private static byte[] createImage() throws JavetException {
        String bridge = new String(Launcher.readScript("bridge"), UTF_8);
        try (NodeRuntime runtime = createRuntime(new NodeRuntimeOptions().setCreateSnapshotEnabled(true))) {
            // Without a main function, a restored Node reads a script from stdin, and makes stdin non-blocking.
            runtime.getExecutor("require('node:v8').startupSnapshot.setDeserializeMainFunction(() => {})")
                    .executeVoid();
            runtime.getExecutor("globalThis.bridge = (function (module) {" + bridge
                            + "\nreturn module.exports})({}); bridge.warmUp()")
                    .executeVoid();
            return runtime.createSnapshot();
        }
    }

    private static NodeRuntime createRuntime(RuntimeOptions<?> options) throws JavetException {
        NodeRuntime runtime = V8Host.getNodeInstance().createV8Runtime(options);
        runtime.allowEval(true);
        return runtime;
    }

    private static void storeImage(Path file, byte[] image) {
        try {
            ChecksummedFiles.write(file, image);
            CacheDirectories.evictOldestFiles(requireNonNull(file.getParent()), MAX_DIRECTORY_BYTES);
        } catch (UncheckedIOException _) {
            // A missing snapshot only increases the startup time.
        }
    }
}
