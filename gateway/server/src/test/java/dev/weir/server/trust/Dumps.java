package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Logical backups, made and restored with PostgreSQL's own programs. */
final class Dumps {
    /** A dump of one database leaves out the roles. */
    private static final String ROLES = "CREATE ROLE weir_analyst; CREATE ROLE weir_admin IN ROLE weir_analyst;\n";

    private Dumps() {}

    static String of(PostgresAddress database) {
        return run(database, "pg_dump");
    }

    static void restoreInto(Path home, String dump) throws IOException {
        try (ManagedPostgres postgres = ManagedPostgres.start(Home.at(home), null)) {
            Path script = Files.writeString(home.resolve("restore.sql"), ROLES + dump);
            run(postgres.address(), "psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--file=" + script);
        }
    }

    private static String run(PostgresAddress database, String... words) {
        ProcessBuilder command = new ProcessBuilder(words);
        command.command().add("--dbname=" + database.url().substring("jdbc:".length()));
        command.environment().putAll(Map.of("PGUSER", database.user(), "PGPASSWORD", database.password()));
        Program.Result result = Program.run(command);
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }
}
