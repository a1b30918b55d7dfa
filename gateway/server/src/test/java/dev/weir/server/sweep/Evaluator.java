package dev.weir.server.sweep;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.postgresql.util.PSQLException;

/** Works out many expressions at once, in PostgreSQL or in Flink, with an outcome for each. */
final class Evaluator implements AutoCloseable {
    private static final String ZONE = "Europe/Berlin";

    private final Connection connection;
    private final Statement statement;

    Evaluator(Connection connection) throws SQLException {
        this.connection = connection;
        statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.execute("SET TIME ZONE '" + ZONE + "'");
        statement.execute("SET 'table.local-time-zone' = '" + ZONE + "'");
        statement.execute("""
                CREATE FUNCTION pg_temp.attempt(expression text, OUT answer text, OUT type text) LANGUAGE plpgsql AS $$
                BEGIN
                  EXECUTE 'SELECT CASE WHEN num_nulls(x) = 0 THEN format(''%s'', x) END, '
                    || '(SELECT typname FROM pg_type WHERE oid = pg_typeof(x)) FROM (SELECT ' || expression || ' AS x) t'
                  INTO answer, type;
                EXCEPTION
                  WHEN data_exception OR feature_not_supported OR program_limit_exceeded THEN answer := SQLERRM;
                  -- The sweep's own mistake, which must match no outcome.
                  WHEN OTHERS THEN answer := SQLERRM; type := 'mistake';
                END $$""");
    }

    List<Outcome> inPostgres(List<String> expressions) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT answer, type FROM unnest(?::text[]) WITH ORDINALITY given (text, n), pg_temp.attempt(text) ORDER BY n")) {
            query.setArray(1, connection.createArrayOf("text", expressions.toArray()));
            List<Outcome> outcomes = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    outcomes.add(new Outcome(rows.getString(1), rows.getString(2)));
                }
            }
            return outcomes;
        }
    }

    /** One query, which is halved until each expression that fails it stands alone. */
    List<Outcome> asConstants(List<String> expressions) {
        if (expressions.isEmpty()) {
            return List.of();
        }
        String columns = IntStream.range(0, expressions.size())
                .mapToObj(i -> expressions.get(i) + " AS `c" + i + "`")
                .collect(Collectors.joining(", "));
        try (ResultSet row = statement.executeQuery("SELECT " + columns)) {
            row.next();
            List<Outcome> outcomes = new ArrayList<>();
            for (int i = 1; i <= expressions.size(); i++) {
                outcomes.add(read(row, i));
            }
            return outcomes;
        } catch (SQLException e) {
            if (expressions.size() == 1) {
                return List.of(failure(e));
            }
            List<Outcome> outcomes = new ArrayList<>(asConstants(expressions.subList(0, expressions.size() / 2)));
            outcomes.addAll(asConstants(expressions.subList(expressions.size() / 2, expressions.size())));
            return outcomes;
        }
    }

    /**
     * The outcomes of these expressions' cells, in order, from a live table. Each row of its stream is for one
     * expression, so a row that is set aside tells of one cell.
     */
    List<Outcome> asColumns(List<Expression> expressions) throws SQLException {
        List<Cell> cells =
                expressions.stream().flatMap(each -> each.cells().stream()).toList();
        fillStream(expressions, cells);
        try {
            return query(expressions, cells);
        } catch (SQLException e) {
            // Those that can't be planned are found one by one.
            List<Outcome> outcomes = new ArrayList<>();
            if (expressions.size() == 1) {
                return Collections.nCopies(cells.size(), failure(e));
            }
            outcomes.addAll(asColumns(expressions.subList(0, expressions.size() / 2)));
            outcomes.addAll(asColumns(expressions.subList(expressions.size() / 2, expressions.size())));
            return outcomes;
        }
    }

    private void fillStream(List<Expression> expressions, List<Cell> cells) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>(Map.of("id", "INT", "e", "INT"));
        for (Expression expression : expressions) {
            for (int i = 0; i < expression.arguments().size(); i++) {
                columns.put(expression.column(i), expression.arguments().get(i).flinkType());
            }
        }
        statement.execute("DROP MATERIALIZED TABLE IF EXISTS outcomes");
        statement.execute("DROP TABLE IF EXISTS cells");
        statement.execute(columns.entrySet().stream()
                .map(column -> column.getKey() + " " + column.getValue())
                .collect(Collectors.joining(
                        ", ", "CREATE TABLE cells (", ", ts TIMESTAMP(3), WATERMARK FOR ts AS ts)")));
        int id = 0;
        for (int e = 0; e < expressions.size(); e++) {
            Expression expression = expressions.get(e);
            List<Integer> arguments =
                    IntStream.range(0, expression.arguments().size()).boxed().toList();
            String values = arguments.stream().map(i -> ", @" + (i + 1)).collect(Collectors.joining());
            List<String> rows = new ArrayList<>();
            for (; id < cells.size() && cells.get(id).expression().equals(expression); id++) {
                rows.add("('2026-01-01', " + id + ", " + e + cells.get(id).inPostgres(values) + ")");
            }
            statement.execute("INSERT INTO cells (ts, id, e"
                    + arguments.stream().map(i -> ", " + expression.column(i)).collect(Collectors.joining())
                    + ") VALUES " + String.join(", ", rows));
        }
    }

    private List<Outcome> query(List<Expression> expressions, List<Cell> cells) throws SQLException {
        statement.execute(IntStream.range(0, expressions.size())
                .mapToObj(e -> "CASE WHEN e = %d THEN %s END AS c%1$d"
                        .formatted(e, expressions.get(e).overColumns()))
                .collect(Collectors.joining(
                        ", ", "CREATE MATERIALIZED TABLE outcomes AS SELECT id, e, ", " FROM cells")));
        statement.execute("CALL weir.flush('outcomes')");
        List<Outcome> outcomes = new ArrayList<>(Collections.nCopies(cells.size(), Outcome.error("set aside")));
        try (ResultSet rows = statement.executeQuery("SELECT * FROM outcomes")) {
            while (rows.next()) {
                outcomes.set(rows.getInt(1), read(rows, rows.getInt(2) + 3));
            }
        }
        return outcomes;
    }

    /** Why rows of the latest {@link #asColumns} were set aside. */
    List<String> reasons() throws SQLException {
        List<String> reasons = new ArrayList<>();
        try (ResultSet rows =
                statement.executeQuery("SELECT DISTINCT reason FROM weir.rejected_rows WHERE name = 'outcomes'")) {
            while (rows.next()) {
                reasons.add(rows.getString(1));
            }
        }
        return reasons;
    }

    private static Outcome read(ResultSet row, int column) throws SQLException {
        return new Outcome(row.getString(column), row.getMetaData().getColumnTypeName(column));
    }

    private static Outcome failure(SQLException error) {
        var report = ((PSQLException) error).getServerErrorMessage();
        return Outcome.error(report.getMessage()
                + (report.getHint() == null ? "" : " " + report.getHint())
                + (report.getPosition() > 0 ? "" : SweepTest.NO_PLACE));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
