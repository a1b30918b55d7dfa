package dev.weir.server.cli;

import dev.weir.engine.error.WeirException;
import dev.weir.server.script.Problem;
import dev.weir.server.script.ScriptError;
import dev.weir.server.script.TablePrinter;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The process's real output streams, in UTF-8. What libraries print goes to the log instead. */
public final class Terminal {
    private static final PrintStream ERR =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    private static final String ERASE_LINE = "\r\u001b[K";

    private static boolean showingProgress;
    private static boolean midLine;

    private Terminal() {}

    static Writer out() {
        return new BufferedWriter(new OutputStreamWriter(new Results(), StandardCharsets.UTF_8), 1 << 16);
    }

    static void print(String text) {
        Uncheck.run(() -> out().append(text).flush());
    }

    /** Whether a person is watching standard error. Only the launcher can tell. */
    static boolean isWatched() {
        return Boolean.getBoolean("weir.terminal");
    }

    /** Writes a line to standard error. */
    static synchronized void say(String text) {
        progress("");
        ERR.println(TablePrinter.printable(text));
    }

    /** Shows a line that the next one replaces; empty text erases it. */
    static synchronized void progress(String text) {
        if (!midLine) {
            ERR.print((showingProgress ? ERASE_LINE : "") + TablePrinter.printable(text));
            showingProgress = !text.isEmpty();
        }
    }

    /** Standard output may share its screen with the progress line. */
    private static final class Results extends FileOutputStream {
        Results() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (Terminal.class) {
                progress("");
                super.write(bytes, offset, length);
                midLine = System.console() != null && bytes[offset + length - 1] != '\n';
            }
        }
    }

    /** Explains a failure without a stack trace, and returns the exit status. */
    public static int report(Exception failure) {
        if (failure instanceof ScriptError error) {
            Problem problem = error.problem();
            say(describe(error.place(), problem.message(), problem.detail(), problem.hint()));
        } else if (failure instanceof WeirException error) {
            LoggerFactory.getLogger(Terminal.class).warn("The command failed", error);
            say(describe("weir", error.getMessage(), error.detail(), error.hint()));
        } else {
            LoggerFactory.getLogger(Terminal.class).error("The command failed", failure);
            say(describe("weir", "Weir failed unexpectedly.", failure.toString(), "The log in Weir's home has more."));
        }
        return 1;
    }

    private static String describe(String place, String message, @Nullable String detail, @Nullable String hint) {
        return place + ": error: " + message + labelled("detail", detail) + labelled("hint", hint);
    }

    private static String labelled(String label, @Nullable String text) {
        return text == null ? "" : "\n  " + label + ": " + text.strip().replace("\n", "\n    ");
    }
}
