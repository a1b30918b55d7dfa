package dev.weir.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A PostgreSQL that streams another's log, in a home of its own. */
public final class Standby {
    /** What the primary needs. */
    public static final List<String> SETTINGS = List.of("wal_level = replica", "max_wal_senders = 5");

    private final PostgresAddress primary;
    private final ManagedPostgres server;

    public Standby(PostgresAddress primary, Path primaryHome, Path home) throws IOException {
        this.primary = primary;
        Path data = Home.at(home).folder("postgres").resolve("data");
        ProcessBuilder backup = new ProcessBuilder(
                "pg_basebackup",
                "--dbname=" + primary.url().substring("jdbc:".length()),
                "--username=" + primary.user(),
                "--pgdata=" + data,
                "--checkpoint=fast",
                "--write-recovery-conf",
                "--no-sync",
                "--no-manifest");
        backup.environment().put("PGPASSWORD", primary.password());
        Program.Result copied = Program.run(backup);
        assertThat(copied.status()).as(copied.err()).isZero();
        UserPrincipal owner = Files.getOwner(primaryHome.resolve("postgres"));
        try (Stream<Path> files = Files.walk(data.getParent())) {
            for (Path file : files.toList()) {
                Files.setOwner(file, owner);
            }
        }
        Files.writeString(home.resolve(ManagedPostgres.PASSWORD_FILE), primary.password());
        server = ManagedPostgres.start(Home.at(home), null);
    }

    public ManagedPostgres server() {
        return server;
    }

    /** Has all that the primary has committed so far, and from now on falls behind. */
    public void catchUpAndDetach() throws SQLException {
        try (Connection source = primary.connect();
                Connection connection = server.address().connect()) {
            String end = Sql.first(source, "SELECT pg_current_wal_flush_lsn()", row -> row.getString(1))
                    .orElseThrow();
            await(connection, "pg_last_wal_receive_lsn() >= '" + end + "'");
            Sql.execute(connection, "ALTER SYSTEM SET primary_conninfo = ''");
            Sql.execute(connection, "SELECT pg_reload_conf()");
            await(connection, "NOT EXISTS (SELECT FROM pg_stat_wal_receiver)");
        }
    }

    public void promote() throws SQLException {
        try (Connection connection = server.address().connect()) {
            Sql.execute(connection, "SELECT pg_promote(false)");
            await(connection, "NOT pg_is_in_recovery()");
        }
    }

    private static void await(Connection connection, String condition) {
        Awaitility.await(condition)
                .pollInSameThread()
                .atMost(Duration.ofMinutes(2))
                .until(() -> Sql.first(connection, "SELECT WHERE " + condition, row -> true)
                        .isPresent());
    }
}
