package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.home.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.RandomStringUtils;
import org.jspecify.annotations.Nullable;

/** The private PostgreSQL in a home. Only the holder of the home's lock may start it. */
public final class ManagedPostgres implements AutoCloseable {
    public static final String PASSWORD_FILE = "password";

    private static final String NAME = "weir";
    private static final String WAIT = "--timeout=600";
    private static final int PORT_ATTEMPTS = 3;
    private static final int MAX_SOCKET_PATH = 100;

    private static final String SETTINGS = """

            # Weir's settings. ALTER SYSTEM overrides them.
            listen_addresses = '127.0.0.1'
            max_connections = 600
            timezone = 'UTC'
            log_timezone = 'UTC'
            fsync = on
            shared_buffers = 256MB
            wal_level = minimal
            max_wal_senders = 0
            wal_buffers = 32MB
            max_wal_size = 4GB
            work_mem = 16MB
            maintenance_work_mem = 256MB
            dynamic_shared_memory_type = sysv
            jit = off
            client_connection_check_interval = 2s
            log_checkpoints = off
            logging_collector = on
            log_filename = '%a.log'
            log_truncate_on_rotation = on
            """;

    private final Home home;
    private final Path data;
    private final Programs programs;
    private final ServerAccount account;
    private final String password;
    private int port;

    private ManagedPostgres(Home home, @Nullable String firstPassword) throws IOException {
        this.home = home;
        Path folder = home.folder("postgres");
        data = folder.resolve("data");
        boolean exists = Files.isDirectory(data);
        programs = Programs.find(
                home,
                exists
                        ? OptionalInt.of(Integer.parseInt(
                                Files.readString(data.resolve("PG_VERSION")).strip()))
                        : OptionalInt.empty());
        account = ServerAccount.owning(folder);
        if (!exists) {
            String random = RandomStringUtils.secure().next(32, "0123456789abcdef");
            home.write(PASSWORD_FILE, (firstPassword == null ? random : firstPassword) + "\n");
        }
        password = Files.readString(home.path().resolve(PASSWORD_FILE))
                .lines()
                .findFirst()
                .orElse("");
    }

    /** @param firstPassword the password for a new home; null makes one up */
    public static ManagedPostgres start(Home home, @Nullable String firstPassword) {
        try {
            ManagedPostgres postgres = new ManagedPostgres(home, firstPassword);
            if (!Files.isDirectory(postgres.data)) {
                postgres.initialise();
            }
            postgres.stop();
            postgres.launch();
            try {
                postgres.finishFirstStart();
            } catch (IOException | RuntimeException e) {
                postgres.close();
                throw e;
            }
            return postgres;
        } catch (IOException e) {
            throw home.unusable(e);
        }
    }

    public PostgresAddress address() {
        return addressOf(NAME);
    }

    public PostgresAddress addressOf(String database) {
        return new PostgresAddress(
                "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?sslmode=disable", NAME, password);
    }

    /** A cheaper way in than TCP, unless the home's path is too long for a socket's address. */
    public @Nullable Path socket() {
        return socketFile().toString().getBytes(StandardCharsets.UTF_8).length <= MAX_SOCKET_PATH ? socketFile() : null;
    }

    private Path socketFile() {
        return data.resolve(".s.PGSQL." + port);
    }

    /** Works beside the final folder, so that a first start that is cut short leaves nothing half-made. */
    private void initialise() throws IOException {
        Path draft = data.resolveSibling("data.tmp");
        FileUtils.deleteDirectory(draft.toFile());
        Path passwordFile = Files.writeString(data.resolveSibling("first-password"), password + "\n");
        Files.setOwner(passwordFile, Files.getOwner(data.getParent()));
        try {
            ProcessBuilder initdb = account.command(
                    programs.path("initdb"),
                    "--username=" + NAME,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--lc-ctype=" + (System.getProperty("os.name").startsWith("Mac") ? "en_US.UTF-8" : "C.UTF-8"));
            if (!succeeds(initdb, draft)) {
                throw failure("set up");
            }
        } finally {
            Files.delete(passwordFile);
        }
        Files.writeString(draft.resolve("postgresql.conf"), SETTINGS, StandardOpenOption.APPEND);
        Files.writeString(unfinishedMark(), "");
        Files.move(draft, data);
    }

    private void finishFirstStart() throws IOException {
        if (Files.exists(unfinishedMark())) {
            try (Connection connection = addressOf("postgres").connect()) {
                if (!Sql.exists(connection, "SELECT FROM pg_database WHERE datname = ?", NAME)) {
                    Sql.execute(connection, "CREATE DATABASE " + NAME);
                }
            } catch (SQLException e) {
                throw Database.unreachable(address(), e);
            }
            Files.delete(unfinishedMark());
        }
    }

    private Path unfinishedMark() {
        return data.resolveSibling("needs-database");
    }

    /** Another process can take the port between our finding it free and PostgreSQL's binding it. */
    private void launch() throws IOException {
        for (int attempt = 0; attempt < PORT_ATTEMPTS; attempt++) {
            try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = free.getLocalPort();
            }
            if (startsOnItsPort()) {
                return;
            }
        }
        throw failure("start");
    }

    private boolean startsOnItsPort() throws IOException {
        Files.deleteIfExists(Path.of(socketFile() + ".lock"));
        String options = "--options=-p " + port + " -k . -c " + mark();
        return succeeds(account.command(programs.path("pg_ctl"), "start", WAIT, options), data);
    }

    /** Starts PostgreSQL again, at the same address, if its process has gone. */
    void revive() {
        try {
            if (!isRunning() && !startsOnItsPort()) {
                throw failure("restart");
            }
        } catch (IOException e) {
            throw home.unusable(e);
        }
    }

    /** Stops the postmaster of this data, which may be one that a killed Weir left running. */
    private void stop() throws IOException {
        if (isRunning()
                && !succeeds(account.command(programs.path("pg_ctl"), "stop", "--mode=fast", WAIT), data)
                && isRunning()) {
            throw failure("stop");
        }
    }

    private boolean isRunning() throws IOException {
        Path pidFile = data.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return false;
        }
        Optional<ProcessHandle> process = Files.readString(pidFile, StandardCharsets.ISO_8859_1)
                .lines()
                .findFirst()
                .filter(line -> line.matches("\\d+"))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
        if (process.isPresent()
                && !process.get().info().commandLine().orElse("").contains(mark())) {
            // The number has passed to an unrelated process, which PostgreSQL would take for a rival.
            Files.deleteIfExists(pidFile);
            return false;
        }
        return process.isPresent();
    }

    /** Shows in the postmaster's command line. It follows a home that is moved, and differs in a copy. */
    private String mark() throws IOException {
        Object inode = Files.readAttributes(data, BasicFileAttributes.class).fileKey();
        return "cluster_name=weir-%08x".formatted(Objects.hashCode(inode));
    }

    /** The folder goes by the environment, since these programs pass their arguments through a shell. */
    private boolean succeeds(ProcessBuilder command, Path dataFolder) throws IOException {
        command.environment().put("PGDATA", dataFolder.toString());
        return command.redirectOutput(output().toFile()).start().onExit().join().exitValue() == 0;
    }

    private Path output() {
        return home.folder("logs").resolve("postgres-control.log");
    }

    private WeirException failure(String action) throws IOException {
        List<String> lines = new String(Files.readAllBytes(output()), StandardCharsets.UTF_8)
                .lines()
                .toList();
        return new WeirException(ErrorCode.UNREACHABLE, "Weir could not " + action + " its PostgreSQL.")
                .withDetail(String.join("\n", lines.subList(Math.max(0, lines.size() - 8), lines.size())))
                .withHint("PostgreSQL's own log is in " + data.resolve("log") + ".");
    }

    @Override
    public void close() {
        try {
            stop();
        } catch (IOException e) {
            throw home.unusable(e);
        }
    }
}
