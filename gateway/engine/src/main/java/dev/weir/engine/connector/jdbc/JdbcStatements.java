package dev.weir.engine.connector.jdbc;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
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
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.jspecify.annotations.Nullable;

/**
 * Inserts, upserts and deletes many rows of a {@code jdbc} target at a time. Each column is sent as an array of text,
 * which unlike {@code COPY} needs no temporary table, and works with views and row security.
 */
final class JdbcStatements {
    private static final String ROUNDED =
            "its columns would round the key, so that different rows could overwrite each other";
    private static final Function<JdbcColumn, String> PARAMETER = column -> "?";

    /**
     * A DO block takes and gives values only through settings. A key that the table can't hold was refused when it was
     * inserted, so there is nothing to delete. An earlier value would pass for an update that is refused, so it goes.
     */
    private static final String ONE_BY_ONE = """
            DECLARE %1$s kinds text[] := pg_catalog.current_setting('weir.kinds'); refused text[] := '{}'; hits bigint;
            BEGIN
              FOR i IN 1..pg_catalog.cardinality(kinds) LOOP
                BEGIN
                  %2$s
                  EXECUTE CASE WHEN kinds[i] LIKE '-%%' THEN %3$s ELSE %4$s END USING %5$s;
                EXCEPTION WHEN data_exception OR integrity_constraint_violation OR program_limit_exceeded THEN
                  CONTINUE WHEN kinds[i] LIKE '-%%' AND SQLSTATE LIKE '22%%';
                  refused := refused || ARRAY[(i - 1)::text, SQLSTATE, SQLERRM];
                  IF kinds[i] = '+U' AND SQLERRM <> %6$s THEN
                    BEGIN
                      EXECUTE %3$s USING %5$s;
                    EXCEPTION WHEN data_exception OR integrity_constraint_violation THEN NULL;
                    END;
                  END IF;
                END;
              END LOOP;
              PERFORM pg_catalog.set_config('weir.refused', refused::text, true);
            END""";

    private final String table;
    private final List<JdbcColumn> columns;
    private final List<JdbcColumn> key;
    private final String rounded;

    JdbcStatements(JdbcTarget target, JdbcTable table, ZoneId zone) {
        this.table = table.name().sql();
        columns = IntStream.range(0, table.columns().size())
                .mapToObj(i -> new JdbcColumn(
                        i, target.columns().getTypeAt(i), table.columns().get(i), zone))
                .toList();
        key = target.key().stream().map(columns::get).toList();
        rounded = key.stream().flatMap(column -> column.isRounded().stream()).collect(Collectors.joining(" OR "));
    }

    private String insert(Function<JdbcColumn, String> parameter) {
        return "INSERT INTO %s (%s) SELECT %s FROM %s%s"
                .formatted(
                        table,
                        each(columns, JdbcColumn::name),
                        each(columns, JdbcColumn::value),
                        rows(columns, parameter),
                        onConflict());
    }

    private String delete(Function<JdbcColumn, String> parameter) {
        return "DELETE FROM %s t USING %s WHERE %s"
                .formatted(
                        table,
                        rows(key, parameter),
                        key.stream().map(JdbcColumn::matches).collect(Collectors.joining(" AND ")));
    }

    private String findRoundedKey(Function<JdbcColumn, String> parameter) {
        return "SELECT FROM " + rows(key, parameter) + " WHERE " + rounded + " LIMIT 1";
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

    private static String rows(List<JdbcColumn> sent, Function<JdbcColumn, String> parameter) {
        return "ROWS FROM (" + each(sent, column -> "pg_catalog.unnest(" + parameter.apply(column) + "::text[])")
                + ") r (" + each(sent, JdbcColumn::alias) + ")";
    }

    private static String each(List<JdbcColumn> columns, Function<JdbcColumn, String> part) {
        return columns.stream().map(part).collect(Collectors.joining(", "));
    }

    /** Has PostgreSQL check the types and the privileges, and writes nothing. */
    void check(Connection connection) throws SQLException {
        Sql.call(connection, "EXPLAIN " + insert(PARAMETER), arrays(columns, List.of()));
    }

    /** With a key, only the last change of each key is made, so a row that is updated keeps its other columns. */
    void apply(Connection transaction, List<RowData> rows) throws SQLException {
        if (key.isEmpty()) {
            Sql.update(transaction, insert(PARAMETER), arrays(columns, rows));
            return;
        }
        Map<List<@Nullable String>, RowData> latest = new LinkedHashMap<>();
        rows.forEach(row ->
                latest.put(key.stream().map(column -> column.text().apply(row)).toList(), row));
        if (!rounded.isEmpty() && Sql.exists(transaction, findRoundedKey(PARAMETER), arrays(key, rows))) {
            throw new SQLDataException(ROUNDED, "22000");
        }
        List<RowData> gone =
                latest.values().stream().filter(RowDataUtil::isRetractMsg).toList();
        List<RowData> present =
                latest.values().stream().filter(RowDataUtil::isAccumulateMsg).toList();
        if (!gone.isEmpty()) {
            Sql.update(transaction, delete(PARAMETER), arrays(key, gone));
        }
        if (!present.isEmpty()) {
            Sql.update(transaction, insert(PARAMETER), arrays(columns, present));
        }
    }

    /**
     * Has the server apply the rows one by one, so that a refused row costs no trip across the network. Gives the
     * refusals by the places of their rows.
     */
    Map<Integer, SQLException> applyEach(Connection transaction, List<RowData> rows) throws SQLException {
        String settings = each(
                columns,
                column -> "pg_catalog.set_config('weir." + column.alias() + "', ?::text[]::text, true) IS NULL");
        String[] kinds =
                rows.stream().map(row -> row.getRowKind().shortString()).toArray(String[]::new);
        Sql.call(
                transaction,
                "SELECT " + settings + ", pg_catalog.set_config('weir.kinds', ?::text[]::text, true) IS NULL",
                ArrayUtils.add(arrays(columns, rows), (Object) kinds));
        Sql.execute(transaction, "DO " + SqlText.literal(oneByOne()));
        List<String> refused = Sql.one(
                transaction, "SELECT pg_catalog.current_setting('weir.refused')::text[]", row -> Sql.strings(row, 1));
        Map<Integer, SQLException> refusals = new LinkedHashMap<>();
        for (int i = 0; i < refused.size(); i += 3) {
            refusals.put(Integer.valueOf(refused.get(i)), new SQLException(refused.get(i + 2), refused.get(i + 1)));
        }
        return refusals;
    }

    private String oneByOne() {
        Function<JdbcColumn, String> numbered = column -> "$" + (columns.indexOf(column) + 1);
        String values = each(columns, column -> "ARRAY[" + column.alias() + "[i]]");
        String checkKey = rounded.isEmpty()
                ? ""
                : "EXECUTE %s USING %s; GET DIAGNOSTICS hits = ROW_COUNT; IF hits > 0 THEN RAISE data_exception USING MESSAGE = %s; END IF;"
                        .formatted(SqlText.literal(findRoundedKey(numbered)), values, SqlText.literal(ROUNDED));
        return ONE_BY_ONE.formatted(
                columns.stream()
                        .map(column ->
                                "%1$s text[] := pg_catalog.current_setting('weir.%1$s');".formatted(column.alias()))
                        .collect(Collectors.joining(" ")),
                checkKey,
                key.isEmpty() ? "NULL" : SqlText.literal(delete(numbered)),
                SqlText.literal(insert(numbered)),
                values,
                SqlText.literal(ROUNDED));
    }

    private static Object[] arrays(List<JdbcColumn> sent, List<RowData> rows) {
        return sent.stream()
                .map(column -> rows.stream().map(column.text()).toArray(String[]::new))
                .toArray();
    }
}
