package dev.weir.engine.connector.postgres;

import static dev.weir.engine.postgres.SqlText.literal;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.flink.shaded.guava33.com.google.common.collect.Lists;
import org.jspecify.annotations.Nullable;

/**
 * One role's right to read one relation. {@code weir.begin_read} checks it, and tells through which function to send
 * the queries so that no code of a user's runs with Weir's privileges.
 */
final class TableAccess {
    /** A function that gives a query's rows with just one role's privileges. */
    record Deputy(String function, String searchPath) {
        /** @param columns the names and types of the query's columns */
        String select(String query, String columns) {
            return "SELECT * FROM %s(%s, %s) AS (%s)".formatted(function, literal(searchPath), literal(query), columns);
        }
    }

    private record Route(@Nullable Deputy deputy, boolean wrote) {}

    private final String arguments;

    /** @param columns null where the role needs a grant on the whole table */
    TableAccess(long role, TableName table, @Nullable List<PostgresColumn> columns) {
        arguments = role + ", " + literal(table.sql()) + ", "
                + (columns == null
                        ? "NULL"
                        : TableOwner.arrayOf(Lists.transform(
                                columns, column -> column.actual().name())));
    }

    /**
     * Starts a transaction, which the caller rolls back.
     *
     * @return null if the queries can be sent as they are
     */
    @Nullable
    Deputy begin(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        Route route = route(connection);
        if (route.wrote()) {
            // The deputy is new, and worth keeping.
            connection.commit();
            route = route(connection);
        }
        return route.deputy();
    }

    private Route route(Connection connection) throws SQLException {
        return Sql.one(
                connection,
                "SELECT deputy, path, pg_current_xact_id_if_assigned() IS NOT NULL FROM weir.begin_read(" + arguments
                        + ")",
                row -> new Route(
                        row.getString(1) == null ? null : new Deputy(row.getString(1), row.getString(2)),
                        row.getBoolean(3)));
    }

    /**
     * A whole read in one exchange. A single NULL means that {@link #begin} has to be called first.
     *
     * @param query an expression that gives the text of a query for one {@code bytea} column
     */
    String readOnce(String query) {
        return "SELECT * FROM weir.read_rows(" + arguments + ", " + query + "); ROLLBACK";
    }

    /**
     * Call after any failed read, before the connection does anything else. The code that failed may have prepared a
     * statement of its own under one of the driver's names, and a rollback does not remove that.
     */
    static void cleanUp(Connection connection) throws SQLException {
        try {
            Sql.execute(connection, "ROLLBACK; DEALLOCATE ALL");
        } catch (SQLException e) {
            if (!connection.isClosed()) {
                connection.abort(Runnable::run);
            }
        }
    }
}
