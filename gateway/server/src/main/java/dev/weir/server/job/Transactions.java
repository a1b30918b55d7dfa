package dev.weir.server.job;

import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.cluster.Waiting;
import java.sql.Connection;
import java.sql.SQLException;

/** Runs work on Weir's own connections. An interrupt rolls a transaction back, and errors become {@code WeirException}s. */
final class Transactions implements AutoCloseable {
    @FunctionalInterface
    interface Query<T> {
        T run(Connection connection) throws SQLException;
    }

    @FunctionalInterface
    interface Work {
        void run(Connection connection) throws SQLException;
    }

    private final Connections connections;

    Transactions(PostgresAddress postgres) {
        connections = Connections.open(postgres);
    }

    /** Each statement commits by itself. */
    <T> T get(Query<T> query) {
        Waiting.checkCancelled();
        try (Connection connection = connections.get()) {
            return query.run(connection);
        } catch (SQLException e) {
            Waiting.checkCancelled();
            throw PostgresErrors.translate(e);
        }
    }

    <T> T commit(Query<T> query) {
        return get(connection -> {
            connection.setAutoCommit(false);
            T result = query.run(connection);
            Waiting.checkCancelled();
            connection.commit();
            return result;
        });
    }

    void run(Work work) {
        commit(connection -> {
            work.run(connection);
            return true;
        });
    }

    /** For work that a crash may undo, which therefore need not wait for the disk. */
    <T> T commitLightly(Query<T> query) {
        return commit(connection -> {
            Sql.execute(connection, "SET LOCAL synchronous_commit = off");
            return query.run(connection);
        });
    }

    void runLightly(Work work) {
        commitLightly(connection -> {
            work.run(connection);
            return true;
        });
    }

    @Override
    public void close() {
        connections.close();
    }
}
