package dev.quintmbt.smt.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.z3.Context;
import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** The main class of the solver's process. Answers each line of SMT-LIB commands with one line. */
final class Z3Host {
    private Z3Host() {}

    public static void main(String[] arguments) throws IOException {
        // A query does not return when the build is killed, so the end of standard input would go unnoticed.
        ProcessHandle.current()
                .parent()
                .ifPresent(parent -> parent.onExit()
                        .thenRun(() -> Runtime.getRuntime().halt(1))
                        .isDone());
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Context context = null;
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            // Only a new context makes resource counts independent of the earlier queries.
            if (context == null || line.startsWith(SolverConnection.RESET)) {
                if (context != null) {
                    context.close();
                }
                context = new Context();
            }
            System.out.println(evaluateCommands(context, line.replace(SolverConnection.RESET, ""))
                    .replaceAll("\\R", " "));
        }
    }

    private static String evaluateCommands(Context context, String commands) {
        try {
            return Native.evalSmtlib2String(context.nCtx(), commands);
        } catch (Z3Exception e) {
            return "(error " + e.getMessage() + ")";
        }
    }
}
