package dev.weir.engine.delivery;

import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, upserts and deletes many rows of a {@code jdbc} target at a time. Each column is sent as an array of text,
 * which unlike {@code COPY} needs no temporary table, and works with views and row security.
 */
final class JdbcStatements {
    private final List<JdbcColumn> columns;
    private final List<JdbcColumn> key;
    private final String insert;
    private final String delete;
    private final @Nullable String findRoundedKey;

    JdbcStatements(JdbcTarget target, JdbcTable table, ZoneId zone) {
        columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> new JdbcColumn(
                        i, target.columns().getTypeAt(i), table.columns().get(i), zone))
                .toList();
        key = target.key().stream().map(columns::get).toList();
        String name = table.name().sql();
        insert = "INSERT INTO %s (%s) SELECT %s FROM %s%s"
                .formatted(
                        name,
                        each(columns, JdbcColumn::name),
                        each(columns, JdbcColumn::value),
                        rows(columns),
                        onConflict());
        delete = "DELETE FROM %s t USING %s WHERE %s"
                .formatted(
                        name, rows(key), key.stream().map(JdbcColumn::matches).collect(Collectors.joining(" AND ")));
        String rounded =
                key.stream().flatMap(column -> column.isRounded().stream()).collect(Collectors.joining(" OR "));
        findRoundedKey = rounded.isEmpty() ? null : "SELECT FROM " + rows(key) + " WHERE " + rounded + " LIMIT 1";
    }

    private String onConflict() {
        if (key.isEmpty()) {
            return "";
        }
        List<JdbcColumn> others =
                columns.stream().filter(column -> !key.contains(column)).toList();
        String assignments = each(others, column -> column.name() + " = excluded." + column.name());
        return " ON CONFLICT (" + each(key, JdbcColumn::name) + ") DO "
                + (others.isEmpty() ? "NOTHING" : "UPDATE SET " + assignments);
    }

    private static String rows(List<JdbcColumn> sent) {
        return "ROWS FROM (" + each(sent, column -> "pg_catalog.unnest(?::text[])") + ") r ("
                + each(sent, JdbcColumn::alias) + ")";
    }

    private static String each(List<JdbcColumn> columns, Function<JdbcColumn, String> part) {
        return columns.stream().map(part).collect(Collectors.joining(", "));
    }

    /** Has PostgreSQL check the types and the privileges, and writes nothing. */
    void check(Connection connection) throws SQLException {
        Sql.list(connection, "EXPLAIN " + insert, row -> true, arrays(columns, List.of()));
    }

    /** With a key, only the last change of each key is made, so a row that is updated keeps its other columns. */
    void apply(Connection transaction, List<RowData> rows) throws SQLException {
        if (key.isEmpty()) {
            Sql.update(transaction, insert, arrays(columns, rows));
            return;
        }
        Map<List<@Nullable String>, RowData> latest = new LinkedHashMap<>();
        rows.forEach(
                row -> latest.put(key.stream().map(column -> column.text(row)).toList(), row));
        if (findRoundedKey != null
                && Sql.first(transaction, findRoundedKey, row -> true, arrays(key, rows))
                        .isPresent()) {
            throw new SQLDataException(
                    "its columns would round the key, so that different rows could overwrite each other", "22000");
        }
        List<RowData> gone =
                latest.values().stream().filter(RowDataUtil::isRetractMsg).toList();
        List<RowData> present =
                latest.values().stream().filter(RowDataUtil::isAccumulateMsg).toList();
        if (!gone.isEmpty()) {
            Sql.update(transaction, delete, arrays(key, gone));
        }
        if (!present.isEmpty()) {
            Sql.update(transaction, insert, arrays(columns, present));
        }
    }

    private static Object[] arrays(List<JdbcColumn> sent, List<RowData> rows) {
        return sent.stream()
                .map(column -> rows.stream().map(column::text).toArray(String[]::new))
                .toArray();
    }
}
