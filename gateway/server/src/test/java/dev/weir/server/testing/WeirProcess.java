package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.Main;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;

/** {@code weir serve} as a child process, which a test may kill. */
public final class WeirProcess implements WeirClient, AutoCloseable {
    private static final Pattern URL = Pattern.compile("(?s)Weir is ready.*(jdbc:postgresql:\\S+)\n");

    private final Path home;
    private final Process process;
    private final PostgresAddress address;

    private WeirProcess(Path home, List<String> flags, Map<String, String> environment) throws IOException {
        this.home = home;
        Path output = Files.createTempFile("weir-serve", ".out");
        List<String> arguments = new ArrayList<>(
                List.of("serve", "--home", home.toString(), "--port=0", "--rest-port=0", "--http-port=0"));
        arguments.addAll(flags);
        ProcessBuilder serve = command(arguments);
        serve.environment().putAll(environment);
        process =
                serve.redirectErrorStream(true).redirectOutput(output.toFile()).start();
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> !process.isAlive()
                            || URL.matcher(Files.readString(output)).find());
            Matcher url = URL.matcher(Files.readString(output));
            if (!url.find()) {
                throw new IllegalStateException(Files.readString(output));
            }
            address = new PostgresAddress(
                    url.group(1),
                    "weir",
                    Files.readString(home.resolve(ManagedPostgres.PASSWORD_FILE))
                            .strip());
        } catch (IOException | RuntimeException e) {
            process.destroy();
            throw e;
        } finally {
            Files.delete(output);
        }
    }

    /** Returns once it is ready, on free ports and with a managed PostgreSQL. */
    public static WeirProcess start(Path home, String... flags) {
        try {
            return new WeirProcess(home, List.of(flags), Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static WeirProcess startWithHeap(String size, Path home) throws IOException {
        return new WeirProcess(home, List.of(), Map.of("_JAVA_OPTIONS", "-Xmx" + size));
    }

    /** Any {@code weir} command, from the classes under test. */
    public static ProcessBuilder command(List<String> arguments) {
        return Program.java(Main.class, arguments);
    }

    @Override
    public PostgresAddress address() {
        return address;
    }

    /** {@code kill -9}. Its PostgreSQL stays up until the next start on this home, or until {@link #close()}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Asks it to stop, and returns its exit status. */
    public int stop() {
        process.destroy();
        return process.onExit().join().exitValue();
    }

    /** Leaves no process behind. Close a killed one only after the Weirs that followed it on its home. */
    @Override
    public void close() {
        stop();
        if (Files.exists(home.resolve("postgres/data/postmaster.pid"))) {
            ManagedPostgres.start(Home.at(home), null).close();
        }
    }
}
