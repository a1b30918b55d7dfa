package dev.weir.engine.postgres;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs statements on a user's table with its owner's privileges and no others, within one of Weir's transactions.
 * Even planning a query can run code that the owner has attached, so every statement that names the table goes
 * through here. How the code is confined is told in the migration that defines {@code weir.run_as}.
 */
public record TableOwner(Connection transaction, long role, String roleSql, boolean hasWeirsPrivileges) {
    /** Changes the table's rows. */
    @FunctionalInterface
    public interface Change {
        void run() throws IOException, SQLException;
    }

    /** The transaction must hold a lock on the table, which keeps its owner the same. */
    public static TableOwner of(Connection transaction, TableName table) throws SQLException {
        return Sql.one(
                transaction,
                "SELECT role, role::regrole::text, weir.has_weirs_privileges(role) FROM weir.writer_of(?::regclass) role",
                row -> new TableOwner(transaction, row.getLong(1), row.getString(2), row.getBoolean(3)),
                table.sql());
    }

    /**
     * Leaves a new relation to Weir alone. PostgreSQL gives it the default privileges of Weir's role, so call this or
     * {@link #handOver} in the transaction that creates it.
     */
    public static void closeOff(Connection transaction, TableName relation) throws SQLException {
        Sql.call(transaction, "SELECT weir.close_off(?::regclass)", relation.sql());
    }

    /** Makes a new relation what it would be if the role had created it. */
    public static void handOver(Connection transaction, TableName relation, String role) throws SQLException {
        Sql.call(
                transaction,
                "SELECT weir.hand_over(?::regclass, ?::regrole)",
                relation.sql(),
                SqlText.identifier(role));
    }

    /** Does ahead of time what the first statement for a role would, which holds up other roles until it commits. */
    public static void prepareFor(Connection transaction, String role) throws SQLException {
        Sql.call(
                transaction,
                "SELECT weir.join_role(role), CASE WHEN NOT weir.has_weirs_privileges(role) THEN weir.deputy_for(role) END"
                        + " FROM CAST(? AS regrole) role",
                SqlText.identifier(role));
    }

    /** Removes what Weir has made in order to act for roles that no job needs, so that they can be dropped. */
    public static void releaseUnused(Connection connection) throws SQLException {
        Sql.execute(connection, "SELECT weir.dismiss_deputies()");
    }

    /** Lets the owner's statements read and change one of Weir's work tables or temporary tables. */
    public void share(TableName table) throws SQLException {
        if (!hasWeirsPrivileges) {
            Sql.execute(transaction, "GRANT SELECT, INSERT, UPDATE, DELETE ON " + table.sql() + " TO " + roleSql);
        }
    }

    /** Runs an {@code INSERT}, {@code UPDATE} or {@code DELETE} that has no {@code RETURNING}, and counts its rows. */
    public long update(String statement) throws SQLException {
        return update(List.of(statement));
    }

    /** Runs several in order, which costs less than a call for each. */
    public long update(List<String> statements) throws SQLException {
        return evaluate("SELECT sum(weir.change_rows(statement)) FROM unnest(" + arrayOf(statements) + ") statement");
    }

    /** Runs a statement that gives no rows, such as {@code ALTER TABLE}. */
    public void execute(String statement) throws SQLException {
        evaluate("weir.perform(" + SqlText.literal(statement) + ")");
    }

    /** The value of an expression, or of a query, that gives one integer. NULL counts as 0. */
    public long evaluate(String expression) throws SQLException {
        return Sql.number(transaction, "SELECT weir.run_as(?::oid, ?)", role, expression);
    }

    /**
     * A {@code COPY} from the client can't be confined, so it runs only for an owner with nothing to gain.
     *
     * @return false if nothing was copied, for that reason or because PostgreSQL refused a row
     */
    public boolean tryCopy(Change copy) throws IOException, SQLException {
        return hasWeirsPrivileges
                && attempt(() -> {
                    // Triggers expect the usual search path.
                    Sql.execute(
                            transaction,
                            "SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL search_path = \"$user\", public, pg_temp");
                    copy.run();
                    Sql.execute(transaction, "SET LOCAL search_path = pg_catalog, pg_temp");
                });
    }

    /** Changes nothing and returns false if PostgreSQL refuses a row. */
    public boolean attempt(Change change) throws IOException, SQLException {
        Savepoint before = transaction.setSavepoint();
        try {
            change.run();
            return true;
        } catch (SQLException e) {
            if (!PostgresErrors.refusesRow(e)) {
                throw e;
            }
            transaction.rollback(before);
            return false;
        }
    }

    public static String arrayOf(List<String> statements) {
        return statements.stream().map(SqlText::literal).collect(Collectors.joining(", ", "ARRAY[", "]::text[]"));
    }
}
