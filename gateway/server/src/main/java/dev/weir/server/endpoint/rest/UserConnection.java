package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.sql.Lexer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** A REST client's own connection to PostgreSQL. */
final class UserConnection implements AutoCloseable {
    /**
     * @param wasReset whether {@code RESET ALL} or {@code DISCARD ALL} has run since {@link #setUp}
     * @param temporaryTables its temporary relations in PostgreSQL, which hide all others of their names
     */
    record Identity(String role, @Nullable String schema, boolean wasReset, List<String> temporaryTables) {}

    private static final String IDENTITY = """
            SELECT current_user, pg_catalog.current_schema(), pg_catalog.current_setting('weir.flink_session', true),
                ARRAY(SELECT relname::pg_catalog.text FROM pg_catalog.pg_class
                      WHERE pg_catalog.pg_my_temp_schema() OPERATOR(pg_catalog.<>) 0
                          AND relnamespace OPERATOR(pg_catalog.=) pg_catalog.pg_my_temp_schema())""";

    private static final int FETCH_ROWS = 1000;

    private final BaseConnection connection;
    private final Path folder;

    UserConnection(Login login, Path folder) {
        this.folder = folder;
        try {
            connection = (BaseConnection) login.connect(Map.of());
        } catch (SQLException e) {
            throw Login.isRefusal(e) ? Credentials.refusal() : PostgresErrors.translate(e);
        }
        try {
            setUp();
        } catch (WeirException e) {
            close();
            throw e;
        }
    }

    /** The driver has sent the machine's own zone. Weir's parameter is there to be reset with the client's. */
    void setUp() {
        run("SET TIME ZONE 'UTC'; SET weir.flink_session = 'on'");
    }

    boolean inTransaction() {
        return connection.getTransactionState() != TransactionState.IDLE;
    }

    Identity identity() {
        try {
            return Sql.one(
                    connection,
                    IDENTITY,
                    row -> new Identity(
                            row.getString(1), row.getString(2), !"on".equals(row.getString(3)), Sql.strings(row, 4)));
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    /** Gives the rows, if the statement has any. The driver ignores interrupts, so it works on another thread. */
    Optional<SpooledResult> run(String sql) {
        FutureTask<Optional<SpooledResult>> work = new FutureTask<>(() -> execute(sql));
        Thread worker = new Thread(work, "weir-rest-postgres");
        worker.setDaemon(true);
        worker.start();
        boolean cancelled = false;
        while (true) {
            try {
                Optional<SpooledResult> rows = work.get();
                if (cancelled) {
                    rows.ifPresent(SpooledResult::close);
                    throw Waiting.cancelled();
                }
                return rows;
            } catch (InterruptedException e) {
                cancelled = true;
                Sql.cancel(connection);
            } catch (ExecutionException e) {
                throw translate(e.getCause());
            }
        }
    }

    /** The driver fetches in batches only inside a transaction, which some other statements refuse to run in. */
    private Optional<SpooledResult> execute(String sql) throws SQLException, IOException {
        boolean query = new Lexer(sql).atQuery();
        boolean ownTransaction = query && !inTransaction();
        try (Statement statement = connection.createStatement()) {
            if (query) {
                connection.setAutoCommit(false);
                statement.setFetchSize(FETCH_ROWS);
            }
            statement.setEscapeProcessing(false);
            Optional<SpooledResult> rows = statement.execute(sql)
                    ? Optional.of(new SpooledResult(statement.getResultSet(), folder))
                    : Optional.empty();
            if (ownTransaction) {
                connection.commit();
            }
            return rows;
        } finally {
            if (!connection.isClosed() && (ownTransaction || !inTransaction())) {
                if (inTransaction()) {
                    connection.rollback();
                }
                connection.setAutoCommit(true);
            }
        }
    }

    private static WeirException translate(@Nullable Throwable failure) {
        if (failure instanceof SQLException refusal) {
            return PostgresErrors.translate(refusal);
        }
        return failure instanceof WeirException worded
                ? worded
                : new WeirException(ErrorCode.IO_ERROR, "The result could not be kept for fetching.", failure)
                        .withDetail(String.valueOf(failure));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(connection);
    }
}
