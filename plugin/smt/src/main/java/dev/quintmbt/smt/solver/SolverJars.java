package dev.quintmbt.smt.solver;

import dev.quintmbt.core.Shell;
import dev.quintmbt.core.SpecException;
import java.util.List;
import java.util.Locale;

/** The Maven coordinates of Z3, and the hosts that its jar has a native library for. */
public final class SolverJars {
    public static final List<String> COORDINATES =
            List.of("tools.aqua:z3-turnkey:4.14.1", "tools.aqua:turnkey-support:1.0.0");

    /** Appended to error messages when the solver is unavailable. */
    public static final String FALLBACK_HINT = "Set solver to off (" + Shell.formatProperty("quint.solver", "off")
            + "), and large integer domains are only sampled.";

    private SolverJars() {}

    /** @throws SpecException if there is no library for these values of {@code os.name} and {@code os.arch} */
    public static void requireSupportedHost(String osName, String osArch) {
        String host = (osName + "/" + osArch).toLowerCase(Locale.ROOT);
        if (!host.matches("(linux|mac).*/(amd64|x86_64|aarch64|arm64)|windows.*/(amd64|x86_64)")) {
            throw new SpecException(
                    "The SMT solver has no build for " + osName + " on " + osArch + ". " + FALLBACK_HINT);
        }
    }
}
