package dev.quintmbt.quint.bridge;

import com.caoccao.javet.interop.loader.JavetLibLoader;
import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import java.util.Locale;

/** The Maven coordinates of the Javet jar that contains the native Node library for a platform. */
public final class NativeJar {
    public static final String GROUP_ID = "com.caoccao.javet";
    public static final String VERSION = JavetLibLoader.LIB_VERSION;

    /** Appended to error messages when the embedded Node is unavailable. */
    public static final String FALLBACK_HINT = "Install Node 26 or later and name it in the node setting, for example "
            + Shell.formatProperty("quint.node", "node") + ".";

    private NativeJar() {}

    /** Returns the artifact id for the values of the system properties {@code os.name} and {@code os.arch}. */
    public static String getArtifactId(String osName, String osArch) {
        String os = osName.toLowerCase(Locale.ROOT);
        String platform = os.startsWith("linux")
                ? "linux"
                : os.startsWith("mac") ? "macos" : os.startsWith("windows") ? "windows" : null;
        String architecture = switch (osArch.toLowerCase(Locale.ROOT)) {
            case "amd64", "x86_64" -> "x86_64";
            case "aarch64", "arm64" -> "windows".equals(platform) ? null : "arm64";
            default -> null;
        };
        if (platform == null || architecture == null) {
            throw new SpecException(
                    "The embedded Node has no build for " + osName + " on " + osArch + ". " + FALLBACK_HINT);
        }
        return "javet-node-" + platform + "-" + architecture;
    }
}
