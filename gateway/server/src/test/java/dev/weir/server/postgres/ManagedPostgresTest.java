package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManagedPostgresTest {
    @TempDir
    Path folder;

    @Test
    void isDurableAndPrivateAndOutlivesWhatAKillLeaves() throws IOException, SQLException {
        Home home = Home.at(folder.resolve("it's a \"$home\""));
        ManagedPostgres orphan = ManagedPostgres.start(home, "first");
        assertThat(
                        ask(
                                orphan,
                                "SELECT current_setting('fsync') || ' ' || string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules"))
                .isEqualTo("on scram-sha-256");
        assertThat(Files.getPosixFilePermissions(home.path().resolve("password")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        ask(orphan, "CREATE TABLE public.kept AS SELECT 'row' AS v");

        try (ManagedPostgres next = ManagedPostgres.start(home, "ignored")) {
            assertThat(next.address().password()).isEqualTo("first");
            assertThat(ask(next, "TABLE public.kept")).isEqualTo("row");
        }

        // After a reboot, the old postmaster's number may be any process's, even this one's.
        Path pidFile = home.path().resolve("postgres/data/postmaster.pid");
        assertThat(pidFile).doesNotExist();
        Files.writeString(pidFile, ProcessHandle.current().pid() + "\n");
        try (ManagedPostgres next = ManagedPostgres.start(home, null)) {
            assertThat(ask(next, "TABLE public.kept")).isEqualTo("row");
        }

        Files.writeString(home.path().resolve("postgres/data/PG_VERSION"), "99\n");
        assertThatThrownBy(() -> ManagedPostgres.start(home, null))
                .hasMessageContaining("PostgreSQL 99, which is not installed");
    }

    @Test
    void unpacksItsOwnProgramsWhereTheMachineHasNone() throws SQLException {
        System.setProperty(Programs.CHOICE, "bundled");
        try (ManagedPostgres postgres = ManagedPostgres.start(Home.at(folder.resolve("a home")), null)) {
            assertThat(ask(postgres, "SHOW server_version")).startsWith(BundledPrograms.MAJOR + ".");
        } finally {
            System.clearProperty(Programs.CHOICE);
        }
    }

    private static String ask(ManagedPostgres postgres, String sql) throws SQLException {
        try (Connection connection = postgres.address().connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
            ResultSet rows = statement.getResultSet();
            return rows != null && rows.next() ? rows.getString(1) : null;
        }
    }
}
