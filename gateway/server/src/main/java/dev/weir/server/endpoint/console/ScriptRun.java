package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Login;
import dev.weir.server.script.Problem;
import dev.weir.server.script.ScriptRunner;
import dev.weir.server.sql.Splitter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.PreferQueryMode;
import org.postgresql.util.PSQLState;

/** Runs the statements of one script in turn, up to the first error. */
final class ScriptRun {
    static final int MAX_ROWS = 10_000;

    /** For all the results of a script together. */
    private static final long MAX_SIZE = 16 << 20;

    /** Offsets are into the script, in UTF-16 units as the editor counts them. */
    record Result(int from, int to, @Nullable TextRows grid, long changedRows, List<String> notices, long millis) {}

    /** @param at where the problem points, or -1 if it is about the whole statement */
    record Failure(int from, int to, int at, Problem problem) {}

    record Report(List<Result> results, @Nullable Failure failure, boolean inTransaction) {}

    private final BaseConnection connection;
    private final BooleanSupplier cancelled;
    private final List<Result> results = new ArrayList<>();
    private long sizeLeft = MAX_SIZE;

    ScriptRun(Connection connection, BooleanSupplier cancelled) throws SQLException {
        this.connection = connection.unwrap(BaseConnection.class);
        this.cancelled = cancelled;
    }

    Report run(String script) throws SQLException {
        for (Splitter.Statement statement : Splitter.split(script)) {
            if (cancelled.getAsBoolean()) {
                return stopAt(statement, Problem.CANCELLED);
            }
            try {
                results.add(execute(statement));
            } catch (SQLException e) {
                return stopAt(statement, problemOf(e));
            }
        }
        return report(null);
    }

    private Result execute(Splitter.Statement source) throws SQLException {
        // Only the extended protocol stops at a row limit, but there the driver cuts the text at semicolons by its own
        // rules, which know neither statement sets nor backticks.
        connection
                .getQueryExecutor()
                .setPreferQueryMode(source.sql().contains(";") ? PreferQueryMode.SIMPLE : PreferQueryMode.EXTENDED);
        long began = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.setMaxRows(MAX_ROWS + 1);
            TextRows grid = statement.execute(source.sql())
                    ? TextRows.read(statement.getResultSet(), MAX_ROWS, sizeLeft)
                    : null;
            sizeLeft -= grid == null ? 0 : grid.size();
            return new Result(
                    source.start(),
                    endOf(source),
                    grid,
                    statement.getLargeUpdateCount(),
                    ScriptRunner.noticesIn(statement.getWarnings()),
                    Duration.ofNanos(System.nanoTime() - began).toMillis());
        }
    }

    private Problem problemOf(SQLException error) throws SQLException {
        if (!PSQLState.COMMUNICATION_ERROR.getState().equals(error.getSQLState())) {
            return Problem.of(error);
        }
        // The driver stopped in the middle of a row.
        connection.abort(Runnable::run);
        return Problem.of(new WeirException(
                        ErrorCode.LIMIT_EXCEEDED, "The result is larger than " + Login.MAX_RESULT_MEGABYTES + " MB.")
                .withDetail("The connection was reset, with its settings and any open transaction.")
                .withHint("Select fewer rows or columns, or use psql."));
    }

    private Report stopAt(Splitter.Statement statement, Problem problem) throws SQLException {
        int at = problem.position() == 0 ? -1 : statement.start() + problem.offsetIn(statement.sql(), 0);
        return report(new Failure(statement.start(), endOf(statement), at, problem));
    }

    private Report report(@Nullable Failure failure) throws SQLException {
        return new Report(
                results, failure, !connection.isClosed() && connection.getTransactionState() != TransactionState.IDLE);
    }

    private static int endOf(Splitter.Statement statement) {
        return statement.start() + statement.sql().length();
    }
}
