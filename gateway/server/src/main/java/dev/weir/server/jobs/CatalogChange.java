package dev.weir.server.jobs;

import java.sql.Connection;
import java.sql.SQLException;

/** The catalog's part of a statement, made in the transaction that publishes, swaps or drops the table. */
@FunctionalInterface
public interface CatalogChange {
    CatalogChange NONE = transaction -> {};

    void apply(Connection transaction) throws SQLException;
}
