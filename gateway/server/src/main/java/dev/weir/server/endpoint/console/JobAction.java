package dev.weir.server.endpoint.console;

import static org.apache.flink.table.utils.EncodingUtils.escapeIdentifier;

import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;

/** What the buttons do. Each is named as its keyword. */
enum JobAction {
    REFRESH,
    SUSPEND,
    RESUME;

    String statementFor(Connection connection, String job) throws SQLException {
        return Sql.first(
                        connection,
                        "SELECT schema_name, table_name FROM weir.timing WHERE name = ?",
                        row -> "ALTER MATERIALIZED TABLE %s.%s %s"
                                .formatted(
                                        escapeIdentifier(row.getString(1)), escapeIdentifier(row.getString(2)), this),
                        job)
                .orElseThrow(() -> Reports.unknown(job));
    }
}
