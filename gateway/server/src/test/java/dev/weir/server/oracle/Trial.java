package dev.weir.server.oracle;

import dev.weir.server.testing.WeirClient;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.postgresql.util.PSQLException;

/** Runs queries over one dataset through Weir and through plain PostgreSQL, and notes where they differ. */
final class Trial {
    /** Weir's refusals at submission: of what it does not support, and of a table with no key. */
    private static final Set<String> REFUSALS = Set.of("0A000", "42P10");

    /** What all trials have found. */
    static final class Findings {
        final List<String> faults = new ArrayList<>();
        final Map<String, Integer> refusals = new TreeMap<>();
        int equal;
        int empty;
        int withLateRows;
        int refreshed;

        int refused() {
            return refusals.values().stream().mapToInt(Integer::intValue).sum();
        }

        @Override
        public String toString() {
            return "%d equal (%d of them empty, %d with late rows, %d refreshed), %d faults, %d refused: %s"
                    .formatted(equal, empty, withLateRows, refreshed, faults.size(), refused(), refusals);
        }
    }

    private interface Stage {
        /** Tells whether the query is still in the trial. */
        boolean run(Query query) throws SQLException;
    }

    private final Dataset data;
    private final List<Query> queries;
    private final Findings findings;
    private Connection connection;

    Trial(Dataset data, List<Query> queries, Findings findings) {
        this.data = data;
        this.queries = new ArrayList<>(queries);
        this.findings = findings;
    }

    /** @param restart stops Weir and starts it again */
    void run(WeirClient weir, Path folder, Supplier<WeirClient> restart) throws SQLException, IOException {
        connection = weir.connect();
        try {
            execute(List.of(data.setZone()));
            execute(data.declare(folder));
            each(this::submit);
            if (data.mode == Dataset.Mode.LIVE) {
                execute(data.arrive(0));
                each(query -> execute(List.of("CALL weir.flush('" + query.name() + "')")));
                connection.close();
                connection = restart.get().connect();
                execute(data.arrive(1));
                each(query ->
                        execute(List.of("CALL weir.advance('" + query.name() + "', '" + data.longAfter() + "')")));
            }
            each(this::holdsAllButLateRows);
            each(this::holdsAllAfterRefresh);
            findings.equal += queries.size();
        } finally {
            connection.close();
        }
    }

    private boolean submit(Query query) throws SQLException {
        execute(query.views());
        execute(List.of("SET 'parallelism.default' = '" + query.dice.pick(1, 1, 2) + "'"));
        try {
            if (data.mode == Dataset.Mode.FILE && query.dice.oneIn(2)) {
                findings.equal += isEqual(query, "as a SELECT", query.inFlink(), List.of()) ? 1 : 0;
                return false;
            }
            return execute(List.of("CREATE MATERIALIZED TABLE %s WITH ('allowed-lateness' = '%d min') AS %s"
                    .formatted(query.name(), data.latenessMinutes, query.inFlink())));
        } catch (PSQLException e) {
            if (!REFUSALS.contains(e.getSQLState())) {
                throw e;
            }
            if (Boolean.getBoolean("oracle.refusals")) {
                System.out.printf("%s (%s): refused: %s%n%s%n%n", query.name(), data, e.getMessage(), query.inFlink());
            }
            findings.refusals.merge(e.getServerErrorMessage().getMessage(), 1, Integer::sum);
            return false;
        }
    }

    private boolean holdsAllButLateRows(Query query) throws SQLException {
        String mine = " WHERE name = '" + query.name() + "'";
        List<String> late = rows("SELECT data ->> 'id' FROM weir.late_rows" + mine);
        List<String> unjust = new ArrayList<>(rows("SELECT raw, reason FROM weir.rejected_rows" + mine));
        late.stream()
                .filter(id -> !id.matches("\\d+") || !Dataset.isStraggler(Long.parseLong(id)))
                .forEach(unjust::add);
        if (!unjust.isEmpty()) {
            return fault(
                    query,
                    "set aside " + unjust + " of "
                            + rows("SELECT source, event_time, watermark, data FROM weir.late_rows" + mine));
        }
        findings.withLateRows += late.isEmpty() ? 0 : 1;
        return isEqual(
                query, "less the late rows " + late, "SELECT " + query.columns() + " FROM " + query.name(), late);
    }

    private boolean holdsAllAfterRefresh(Query query) throws SQLException {
        if (data.mode == Dataset.Mode.FILE) {
            return true;
        }
        try {
            execute(List.of("ALTER MATERIALIZED TABLE " + query.name() + " REFRESH"));
        } catch (SQLException e) {
            if (data.mode == Dataset.Mode.LIVE && "0A000".equals(e.getSQLState())) {
                return true;
            }
            throw e;
        }
        findings.refreshed++;
        return isEqual(query, "after REFRESH", "SELECT " + query.columns() + " FROM " + query.name(), List.of());
    }

    private boolean isEqual(Query query, String when, String select, List<String> leftOut) throws SQLException {
        List<String> given = rows(select);
        List<String> expected = rows(query.inPostgres(leftOut));
        findings.empty += expected.isEmpty() && !when.contains("REFRESH") ? 1 : 0;
        return given.equals(expected)
                || fault(
                        query,
                        "%s, of %d rows it lacks %s, and has beside them %s"
                                .formatted(when, expected.size(), without(expected, given), without(given, expected)));
    }

    private static List<String> without(List<String> rows, List<String> others) {
        List<String> left = new ArrayList<>(rows);
        others.forEach(left::remove);
        return left.subList(0, Math.min(6, left.size()));
    }

    private void each(Stage stage) {
        queries.removeIf(query -> {
            try {
                return !stage.run(query);
            } catch (SQLException e) {
                return !fault(query, e.getSQLState() + " " + e.getMessage());
            }
        });
    }

    private boolean fault(Query query, String what) {
        String fault = "%s (%s): %s%n%s%n%s%n".formatted(query.name(), data, what, query.views(), query.inFlink());
        // A long run is worth watching.
        System.out.println(fault);
        findings.faults.add(fault);
        return false;
    }

    private boolean execute(List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return true;
    }

    /** Sorted, and with one spelling of zero, since either may stand for a group. */
    private List<String> rows(String select) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(select)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add("-0".equals(result.getString(column)) ? "0" : result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        rows.sort(null);
        return rows;
    }
}
