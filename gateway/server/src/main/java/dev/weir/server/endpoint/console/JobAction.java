package dev.weir.server.endpoint.console;

import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.flink.table.utils.EncodingUtils;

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
                                .formatted(quote(row.getString(1)), quote(row.getString(2)), this),
                        job)
                .orElseThrow(() -> Reports.unknown(job));
    }

    private static String quote(String name) {
        return EncodingUtils.escapeIdentifier(name);
    }
}
