package dev.weir.server.endpoint.console;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

/** What the pages read from the {@code weir} views. PostgreSQL writes the JSON; durations are in milliseconds. */
final class Reports {
    static final int MAX_ROWS = 200;

    private static final long MAX_ROWS_SIZE = 1 << 20;

    static final String LATE_ROWS =
            "SELECT event_time, watermark, data, reconciled_at FROM weir.late_rows WHERE name = ? ORDER BY id DESC";
    static final String REJECTED_ROWS =
            "SELECT reason, raw, source, position, rejected_at FROM weir.rejected_rows WHERE name = ? ORDER BY id DESC";

    private static final String TABLES = """
            SELECT s.*, t.materialized, t.sessions,
                   extract(epoch FROM t.lag) * 1000 AS lag,
                   extract(epoch FROM t.window_size) * 1000 AS window_size,
                   extract(epoch FROM t.allowed_lateness) * 1000 AS allowed_lateness
            FROM weir.status s JOIN weir.timing t USING (name)""";

    private static final String TABLE = """
            SELECT to_json(report) FROM (
                SELECT j.*,
                       array(SELECT to_json(p) FROM weir.partitions p WHERE p.name = j.name
                             ORDER BY source, length(p.partition), p.partition) AS partitions,
                       array(SELECT to_json(d) FROM (
                                 SELECT source, rows, extract(epoch FROM behind) * 1000 AS behind,
                                        extract(epoch FROM declared_delay) * 1000 AS delay
                                 FROM weir.disorder WHERE name = j.name ORDER BY 3) d) AS disorder,
                       array(SELECT event_time FROM weir.late_rows WHERE name = j.name AND reconciled_at IS NULL
                             ORDER BY id DESC LIMIT %d) AS late_times
                FROM (%s) j WHERE name = ?) report""".formatted(MAX_ROWS, TABLES);

    /** Relations in public come first, in case there are more than anyone could scroll through. */
    private static final String CATALOG = """
            SELECT coalesce(json_agg(relation), '[]') FROM (
                SELECT n.nspname AS schema, c.relname AS name,
                       json_agg(json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod))
                                ORDER BY a.attnum) AS columns
                FROM pg_class c
                JOIN pg_namespace n ON n.oid = c.relnamespace
                JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
                WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
                  AND n.nspname !~ '^(pg_|information_schema$|weir_work$)'
                  AND (n.nspname <> 'weir' OR c.relkind = 'v' AND has_table_privilege('public', c.oid, 'SELECT'))
                  AND has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT, INSERT')
                GROUP BY 1, 2
                ORDER BY n.nspname <> 'public', 1, 2
                LIMIT 5000) relation""";

    private Reports() {}

    static RawValue catalog(Connection connection) throws SQLException {
        return json(connection, CATALOG).orElseThrow();
    }

    static RawValue tables(Connection connection) throws SQLException {
        return json(connection, "SELECT coalesce(json_agg(j ORDER BY name), '[]') FROM (" + TABLES + ") j")
                .orElseThrow();
    }

    static RawValue table(Connection connection, String name) throws SQLException {
        return json(connection, TABLE, name).orElseThrow(() -> unknown(name));
    }

    /** The first {@link #MAX_ROWS} rows of a query. */
    static TextRows grid(Connection connection, String query, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query + " LIMIT " + (MAX_ROWS + 1))) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return TextRows.read(statement.executeQuery(), MAX_ROWS, MAX_ROWS_SIZE);
        }
    }

    static Optional<RawValue> json(Connection connection, String query, Object... parameters) throws SQLException {
        return Sql.first(connection, query, row -> new RawValue(row.getString(1)), parameters);
    }

    static WeirException unknown(String name) {
        return new WeirException(
                ErrorCode.UNDEFINED_TABLE, "This role can see no materialized table named \"" + name + "\".");
    }
}
