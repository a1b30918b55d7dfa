package dev.weir.server.catalog;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL table or view, and what one role may do with it.
 *
 * @param kind null for an ordinary one
 * @param definition null where its PostgreSQL columns say all that Flink needs
 * @param spellings the names of a materialized table's columns, as its query spelled them
 */
public record Relation(
        long oid,
        TableName name,
        @Nullable Kind kind,
        @Nullable Definition definition,
        List<String> spellings,
        boolean owned,
        Reading reading,
        boolean insertable) {

    public enum Reading {
        NONE,
        SOME_COLUMNS,
        ALL_COLUMNS
    }

    public boolean is(Kind wanted) {
        return kind == wanted;
    }

    /** What messages call it. */
    public String noun() {
        return kind == null
                ? "table"
                : switch (kind) {
                    case CONNECTOR_TABLE -> "connector table";
                    case STORED_STREAM -> "stream";
                    case VIEW -> "view";
                    case MATERIALIZED_TABLE -> "materialized table";
                };
    }

    public void requireOwned() {
        if (!owned) {
            throw new WeirException(
                            ErrorCode.PERMISSION_DENIED,
                            "Permission denied: only its owner may change " + noun() + " \"" + name + "\".")
                    .near(name.name());
        }
    }

    /** For a stream, or a view of one. */
    public void requireAllColumns() {
        if (reading != Reading.ALL_COLUMNS) {
            throw denied("SELECT")
                    .withDetail(
                            "A grant on some columns is not enough, because late and rejected rows are kept whole.");
        }
    }

    public WeirException denied(String privilege) {
        return new WeirException(ErrorCode.PERMISSION_DENIED, "Permission denied for " + noun() + " \"" + name + "\".")
                .withHint("Its owner can GRANT " + privilege + " on it.")
                .near(name.name());
    }
}
