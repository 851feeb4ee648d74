package dev.quintmbt.core;

import java.util.regex.Pattern;

/** Quotes the arguments of the commands that messages suggest. */
public enum Shell {
    POSIX("[\\w./:=,+@-]+") {
        @Override
        String addQuotes(String word) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
    },

    /**
     * cmd.exe and PowerShell, which a build cannot tell apart. PowerShell ends an argument that starts with a single
     * dash at its first dot or colon, and reads a comma as an operator.
     */
    WINDOWS("(?!-[^-].*[.:])[\\w./:=+-]+") {
        @Override
        String addQuotes(String word) {
            // Only single quotes keep PowerShell from evaluating such a word. It takes typographic quotes as quotes.
            return word.matches("(?s).*([`\"\\x{201C}-\\x{201E}]|\\$.).*")
                    ? "'" + word.replaceAll("['\\x{2018}-\\x{201B}]", "$0$0") + "'"
                    : '"' + word.replaceFirst("\\\\+$", "$0$0") + '"';
        }
    };

    private final Pattern safeWord;

    Shell(String safeWordRegex) {
        this.safeWord = Pattern.compile(safeWordRegex);
    }

    /** Quotes {@code word}, if necessary, as a single literal argument for the shells of this operating system. */
    public static String quote(String word) {
        return (System.getProperty("os.name").startsWith("Windows") ? WINDOWS : POSIX).quoteWord(word);
    }

    /** Returns the quoted option that sets the property {@code name}. */
    public static String formatProperty(String name, Object value) {
        return quote("-D" + name + "=" + value);
    }

    String quoteWord(String word) {
        return safeWord.matcher(word).matches() ? word : addQuotes(word);
    }

    abstract String addQuotes(String word);
}
