package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.sql.DataSource;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.flink.util.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;

/** Brings the {@code weir} schema up to date. */
final class Migrations {
    private static final String FOLDER = "dev/weir/migrations";
    private static final String HISTORY = "schema_history";

    private static final String PRIVILEGES = "Weir's role needs CREATE on the database, and CREATEROLE."
            + " If the role weir_admin exists already, have an administrator GRANT weir_admin to it instead of CREATEROLE.";

    private Migrations() {}

    /** Flyway is slow to load, so a note on its history table says when there is nothing for it to do. */
    static void apply(Connection connection, DataSource dataSource) throws SQLException {
        String note = "Migrated to " + Uncheck.get(Migrations::fingerprint);
        keepOutOfOwnSchema(connection);
        if (!Sql.exists(
                connection, "SELECT WHERE obj_description(to_regclass(?), 'pg_class') = ?", "weir." + HISTORY, note)) {
            Runner.migrate(dataSource);
            Sql.execute(connection, "SELECT weir.close_own_objects()");
            Sql.execute(connection, "COMMENT ON TABLE weir." + HISTORY + " IS " + SqlText.literal(note));
        }
    }

    /**
     * PostgreSQL's default path starts with the schema that is named after the role, and "weir" is Weir's own. A dump
     * leaves this setting out, so it is checked at every start.
     */
    private static void keepOutOfOwnSchema(Connection connection) throws SQLException {
        String unset = """
                SELECT WHERE current_user = 'weir' AND NOT EXISTS (
                  SELECT FROM pg_db_role_setting JOIN pg_database d ON d.oid = setdatabase, unnest(setconfig) setting
                  WHERE setrole = to_regrole('weir') AND datname = current_database() AND setting LIKE 'search_path=%')""";
        if (Sql.exists(connection, unset)) {
            Sql.execute(
                    connection,
                    "ALTER ROLE weir IN DATABASE " + SqlText.identifier(connection.getCatalog())
                            + " SET search_path = public");
        }
    }

    private static String fingerprint() throws IOException {
        URL folder = Objects.requireNonNull(Migrations.class.getResource("/" + FOLDER), "the migrations are missing");
        if (folder.openConnection() instanceof JarURLConnection jar) {
            try (FileSystem files = FileSystems.newFileSystem(
                    FileUtils.toFile(jar.getJarFileURL()).toPath())) {
                return fingerprint(files.getPath(FOLDER));
            }
        }
        return fingerprint(FileUtils.toFile(folder).toPath());
    }

    private static String fingerprint(Path folder) throws IOException {
        CRC32 checksum = new CRC32();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                checksum.update(Files.readAllBytes(file));
            }
        }
        return Long.toHexString(checksum.getValue());
    }

    /** A class of its own, so that Flyway's are loaded only when needed. */
    private static final class Runner {
        private static boolean isDenial(FlywayException failure) {
            return ExceptionUtils.findThrowable(failure, SQLException.class)
                    .filter(cause -> ErrorCode.PERMISSION_DENIED.sqlState().equals(cause.getSQLState()))
                    .isPresent();
        }

        static void migrate(DataSource dataSource) {
            try {
                Flyway flyway = Flyway.configure(Migrations.class.getClassLoader())
                        .dataSource(dataSource)
                        .locations("classpath:" + FOLDER)
                        .schemas("weir")
                        .table(HISTORY)
                        .placeholderReplacement(false)
                        .load();
                if (Arrays.stream(flyway.info().all())
                        .anyMatch(step -> step.getState() == MigrationState.FUTURE_SUCCESS)) {
                    throw new WeirException(
                                    ErrorCode.WRONG_STATE, "The database was set up by a newer Weir than this one.")
                            .withHint("Use that version of Weir, or a later one.");
                }
                flyway.migrate();
            } catch (FlywayException e) {
                throw new WeirException(ErrorCode.WRONG_STATE, "Weir could not set up its schema in PostgreSQL.", e)
                        .withDetail(e.getMessage())
                        .withHint(isDenial(e) ? PRIVILEGES : null);
            }
        }
    }
}
