package dev.weir.engine.postgres;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Settles who owns and may use a relation that Weir has just created. PostgreSQL gives it the default privileges of
 * Weir's role, so call one of these in the transaction that creates it.
 */
public final class Ownership {
    private Ownership() {}

    /** Leaves it to Weir alone. */
    public static void closeOff(Connection transaction, TableName relation) throws SQLException {
        Sql.call(transaction, "SELECT weir.close_off(?::regclass)", relation.sql());
    }

    /** Makes it what it would be if the role had created it. */
    public static void handOver(Connection transaction, TableName relation, String role) throws SQLException {
        Sql.call(
                transaction,
                "SELECT weir.hand_over(?::regclass, ?::regrole)",
                relation.sql(),
                SqlText.identifier(role));
    }
}
