package dev.weir.server.catalog;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Weir's own access to the catalog's database, failing only with a {@code WeirException}. */
public final class Store {
    @FunctionalInterface
    public interface Change {
        void apply(Connection transaction) throws SQLException;
    }

    private final DataSource pool;

    public Store(DataSource pool) {
        this.pool = pool;
    }

    public <T> List<T> list(String sql, Sql.RowReader<T> reader, @Nullable Object... parameters) {
        try (Connection connection = pool.getConnection()) {
            return Sql.list(connection, sql, reader, parameters);
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    public <T> Optional<T> first(String sql, Sql.RowReader<T> reader, @Nullable Object... parameters) {
        return list(sql, reader, parameters).stream().findFirst();
    }

    /** Makes the whole change or none of it. */
    public void change(Change change) {
        // The pool rolls back what is not committed.
        try (Connection transaction = pool.getConnection()) {
            transaction.setAutoCommit(false);
            Sql.execute(transaction, "SET LOCAL lock_timeout = '10s'");
            change.apply(transaction);
            transaction.commit();
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }
}
