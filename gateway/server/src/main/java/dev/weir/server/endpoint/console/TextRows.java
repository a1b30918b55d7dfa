package dev.weir.server.endpoint.console;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Rows with their values as PostgreSQL prints them.
 *
 * @param truncated whether there were more
 */
record TextRows(List<Column> columns, List<List<@Nullable String>> rows, boolean truncated) {
    /** Roughly what a value costs in memory and in JSON beside its text. */
    private static final int CELL_OVERHEAD = 8;

    /** @param type PostgreSQL's name for it, such as int8 */
    record Column(String name, String type) {}

    static TextRows read(ResultSet result, int maxRows, long maxSize) throws SQLException {
        ResultSetMetaData description = result.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= description.getColumnCount(); i++) {
            columns.add(new Column(description.getColumnLabel(i), description.getColumnTypeName(i)));
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        long size = 0;
        while (result.next()) {
            if (rows.size() == maxRows || size >= maxSize) {
                return new TextRows(columns, rows, true);
            }
            List<@Nullable String> row = new ArrayList<>(columns.size());
            for (int i = 1; i <= columns.size(); i++) {
                row.add(result.getString(i));
            }
            rows.add(row);
            size += sizeOf(row);
        }
        return new TextRows(columns, rows, false);
    }

    long size() {
        return rows.stream().mapToLong(TextRows::sizeOf).sum();
    }

    private static long sizeOf(List<@Nullable String> row) {
        return CELL_OVERHEAD * (row.size() + 1L)
                + row.stream().mapToLong(StringUtils::length).sum();
    }
}
