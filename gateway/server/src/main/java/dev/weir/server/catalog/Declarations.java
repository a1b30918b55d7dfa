package dev.weir.server.catalog;

import dev.weir.engine.connector.postgres.StoredConnector;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.planner.table.StreamTables;
import dev.weir.server.sql.FlinkNames.Kind;
import dev.weir.server.streams.StoredStreams;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.ResolvedCatalogBaseTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.jspecify.annotations.Nullable;

/**
 * The catalog's changes. A connector table or a Flink view gets a stand-in view in PostgreSQL, which holds its name,
 * shows its columns and takes its grants.
 */
public final class Declarations {
    private Declarations() {}

    public static Store.Work table(TableName name, ResolvedCatalogTable table, String owner) {
        Optional<StreamDefinition> stored = storedStreamOf(name, table);
        return transaction -> {
            if (stored.isPresent()) {
                StoredStreams.create(transaction, stored.get(), owner);
                comment(transaction, "TABLE", name, table.getComment());
                define(transaction, name, Kind.STORED_STREAM, Definition.of(table));
            } else {
                standIn(transaction, name, table, owner);
                define(transaction, name, Kind.CONNECTOR_TABLE, Definition.of(table));
            }
        };
    }

    public static Store.Work view(TableName name, ResolvedCatalogView view, String owner) {
        return transaction -> {
            standIn(transaction, name, view, owner);
            define(transaction, name, Kind.VIEW, Definition.of(view));
        };
    }

    /** Changes options, and so leaves the PostgreSQL relation as it is. */
    public static Store.Work redefine(TableName name, ResolvedCatalogTable table) {
        Optional<StreamDefinition> stored = storedStreamOf(name, table);
        return transaction -> {
            if (stored.isPresent()) {
                StoredStreams.alter(transaction, stored.get());
            }
            define(
                    transaction,
                    name,
                    stored.isPresent() ? Kind.STORED_STREAM : Kind.CONNECTOR_TABLE,
                    Definition.of(table));
        };
    }

    public static Store.Work drop(Relation relation) {
        return transaction -> {
            if (relation.is(Kind.STORED_STREAM)) {
                StoredStreams.drop(transaction, relation.name());
            } else {
                Sql.execute(transaction, "DROP VIEW " + relation.name().sql());
            }
            forgetDropped(transaction);
        };
    }

    public static Store.Work commentOnTable(TableName name, String comment) {
        return transaction -> comment(transaction, "TABLE", name, comment);
    }

    /** Also forgets what PostgreSQL dropped by itself, with a schema or a role. */
    static void forgetDropped(Connection transaction) throws SQLException {
        Sql.execute(
                transaction,
                "DELETE FROM weir.definitions WHERE NOT EXISTS (SELECT FROM pg_class WHERE oid = relation)");
    }

    private static Optional<StreamDefinition> storedStreamOf(TableName name, ResolvedCatalogTable table) {
        return StreamTables.definitionOf(Names.inFlink(name), table).filter(StoredConnector::reads);
    }

    private static void standIn(Connection transaction, TableName name, ResolvedCatalogBaseTable<?> table, String owner)
            throws SQLException {
        String columns = table.getResolvedSchema().getColumns().stream()
                .map(column ->
                        "NULL::" + PgTypes.declaration(column.getDataType().getLogicalType()) + " AS "
                                + SqlText.identifier(Names.fold(column.getName())))
                .collect(Collectors.joining(", "));
        Sql.execute(
                transaction,
                "CREATE VIEW %s AS SELECT %s WHERE weir.only_flink_reads(%s)"
                        .formatted(name.sql(), columns, SqlText.literal(name.toString())));
        TableOwner.handOver(transaction, name, owner);
        comment(transaction, "VIEW", name, table.getComment());
    }

    private static void comment(Connection transaction, String type, TableName name, @Nullable String comment)
            throws SQLException {
        if (comment != null && !comment.isEmpty()) {
            Sql.execute(transaction, "COMMENT ON " + type + " " + name.sql() + " IS " + SqlText.literal(comment));
        }
    }

    private static void define(Connection transaction, TableName name, Kind kind, Definition definition)
            throws SQLException {
        Sql.update(transaction, """
                INSERT INTO weir.definitions VALUES (?::regclass, ?, ?::jsonb)
                ON CONFLICT (relation) DO UPDATE SET kind = excluded.kind, definition = excluded.definition
                """, name.sql(), kind.name(), definition.toJson());
    }
}
