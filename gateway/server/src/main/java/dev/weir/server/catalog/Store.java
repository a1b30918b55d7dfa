package dev.weir.server.catalog;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.Sql.RowReader;
import dev.weir.server.cluster.Waiting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs Weir's own SQL on pooled connections, failing only with a {@code WeirException}. */
public record Store(Pool pool) {
    /** Lends a connection in auto-commit mode, and rolls back what is not committed when it comes back. */
    @FunctionalInterface
    public interface Pool {
        Connection lend() throws SQLException;
    }

    @FunctionalInterface
    public interface Query<T> {
        T run(Connection connection) throws SQLException;
    }

    @FunctionalInterface
    public interface Work {
        void run(Connection connection) throws SQLException;
    }

    /** A short look-up, which leaves an interrupt for the next wait to find. */
    public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (Connection connection = pool.lend()) {
            return Sql.list(connection, sql, reader, parameters);
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        return list(sql, reader, parameters).stream().findFirst();
    }

    public <K, V> Map<K, V> map(String sql, RowReader<K> key, RowReader<V> value, @Nullable Object... parameters) {
        return list(sql, row -> Map.entry(key.read(row), value.read(row)), parameters).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Each statement commits by itself. An interrupt cancels the work. */
    public <T> T get(Query<T> query) {
        Waiting.checkCancelled();
        try (Connection connection = pool.lend()) {
            return query.run(connection);
        } catch (SQLException e) {
            Waiting.checkCancelled();
            throw PostgresErrors.translate(e);
        }
    }

    /** One transaction, which an interrupt rolls back. */
    public <T> T commit(Query<T> query) {
        return get(connection -> {
            connection.setAutoCommit(false);
            T result = query.run(connection);
            Waiting.checkCancelled();
            connection.commit();
            return result;
        });
    }

    public void run(Work work) {
        commit(connection -> {
            work.run(connection);
            return true;
        });
    }

    /** For work that a crash may undo, which therefore need not wait for the disk. */
    public <T> T commitWithoutSync(Query<T> query) {
        return commit(connection -> {
            Sql.execute(connection, "SET LOCAL synchronous_commit = off");
            return query.run(connection);
        });
    }

    public void runWithoutSync(Work work) {
        commitWithoutSync(connection -> {
            work.run(connection);
            return true;
        });
    }

    /** For short DDL. An interrupt does not stop it, and it waits little for a lock, as all others queue behind it. */
    public void change(Work change) {
        try (Connection transaction = pool.lend()) {
            transaction.setAutoCommit(false);
            Sql.execute(transaction, "SET LOCAL lock_timeout = '10s'");
            change.run(transaction);
            transaction.commit();
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }
}
