package dev.weir.server.cli;

import dev.weir.server.access.Secrets;
import dev.weir.server.home.Home;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.logging.FileHandler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.slf4j.LoggerFactory;

/** Keeps the terminal quiet: logs, and whatever libraries print, go to rotated files in the home. The JDK's logging lies behind SLF4J, and is set up here. */
final class Logging {
    private static final int FILE_BYTES = 16 << 20;
    private static final int FILES = 5;

    private Logging() {}

    /** Sets the levels, and drops everything until {@link #toFilesIn} is called. */
    static void silence() {
        if (System.getProperty("java.util.logging.config.file") == null) {
            try (var levels = Logging.class.getResourceAsStream("logging.properties")) {
                LogManager.getLogManager().readConfiguration(levels);
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Returns the set of secrets that the files leave out, which is empty at first. */
    static Secrets toFilesIn(Home home) throws IOException {
        Secrets secrets = new Secrets();
        String folder = home.folder("logs").toString().replace("%", "%%");
        FileHandler files = new FileHandler(folder + "/weir-%g.log", FILE_BYTES, FILES, true);
        files.setFormatter(new SimpleFormatter() {
            @Override
            public String format(LogRecord entry) {
                return secrets.hide(super.format(entry));
            }
        });
        Logger.getLogger("").addHandler(files);

        // Not standard error, which a console handler in the user's own logging configuration writes to.
        System.setOut(new PrintStream(new LogStream(), true, StandardCharsets.UTF_8));
        return secrets;
    }

    private static final class LogStream extends ByteArrayOutputStream {
        @Override
        public synchronized void flush() {
            String text = toString(StandardCharsets.UTF_8).stripTrailing();
            reset();
            if (!text.isEmpty()) {
                LoggerFactory.getLogger("stdout").info(text);
            }
        }
    }
}
