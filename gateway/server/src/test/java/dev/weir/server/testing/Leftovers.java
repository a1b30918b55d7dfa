package dev.weir.server.testing;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Returns a shared Weir to its first state, through the statements that a user would send. */
final class Leftovers {
    private static final String USER_SCHEMA = "nspname !~ '^(pg_|weir|information_schema$)'";

    /** For each object, the statements of which one drops it. */
    private static final List<String> FINDERS = List.of(
            "SELECT format('STOP JOB %L', name) FROM weir.jobs WHERE kind = 'insert'",
            """
            SELECT format('DROP TABLE %%I.%%I', nspname, relname),
                   format('DROP MATERIALIZED TABLE `%%s`.`%%s`', nspname, relname), format('DROP TABLE `%%s`.`%%s`', nspname, relname),
                   format('DROP VIEW `%%s`.`%%s`', nspname, relname),
                   format('DROP VIEW %%I.%%I', nspname, relname), format('DROP MATERIALIZED VIEW %%I.%%I', nspname, relname)
            FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm') AND %s ORDER BY c.oid DESC""".formatted(USER_SCHEMA),
            "SELECT format('DROP FUNCTION %s.`%s`', namespace, name) FROM weir.functions",
            "SELECT format('DROP SCHEMA %I CASCADE', nspname) FROM pg_namespace WHERE nspname <> 'public' AND "
                    + USER_SCHEMA,
            "SELECT format('DROP ROUTINE %s CASCADE', oid::regprocedure) FROM pg_proc WHERE pronamespace = 'public'::regnamespace",
            "SELECT format('DROP TYPE %I CASCADE', typname) FROM pg_type WHERE typnamespace = 'public'::regnamespace AND typtype IN ('e', 'd')",
            "SELECT format('DROP OWNED BY %1$I; DROP ROLE %1$I', rolname) FROM pg_roles WHERE rolname !~ '^(pg_|weir$|weir_)'");

    private Leftovers() {}

    static void drop(TestWeir weir) {
        try (Connection connection = weir.connect();
                Statement statement = connection.createStatement()) {
            for (String finder : FINDERS) {
                dropAll(statement, finder);
            }
        } catch (SQLException e) {
            throw new IllegalStateException("A test left something that could not be dropped", e);
        }
    }

    /** Objects depend on each other, so it goes round until none is left or none will go. */
    private static void dropAll(Statement statement, String finder) throws SQLException {
        for (List<List<String>> left = find(statement, finder); !left.isEmpty(); ) {
            SQLException failures = new SQLException("Still there: " + left);
            for (List<String> ways : left) {
                for (String way : ways) {
                    try {
                        statement.execute(way);
                        break;
                    } catch (SQLException e) {
                        failures.addSuppressed(e);
                    }
                }
            }
            List<List<String>> before = left;
            left = find(statement, finder);
            if (left.equals(before)) {
                throw failures;
            }
        }
    }

    private static List<List<String>> find(Statement statement, String finder) throws SQLException {
        List<List<String>> found = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(finder)) {
            while (rows.next()) {
                List<String> ways = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    ways.add(rows.getString(column));
                }
                found.add(ways);
            }
        }
        return found;
    }
}
