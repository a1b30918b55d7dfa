package dev.weir.server.streams;

import static dev.weir.engine.postgres.SqlText.identifier;
import static dev.weir.engine.postgres.SqlText.literal;

import dev.weir.engine.connector.postgres.StoredConnector;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.StreamDefinition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.RowType.RowField;

/** Creates and keeps the tables behind stored streams. Each call works in the caller's transaction. */
public final class StoredStreams {
    /**
     * A block-range index costs writers next to nothing, where a B-tree would halve their rate. Its newest ranges can't
     * be summarized while a vacuum runs, so vacuums are kept small and quick. The sequence is not
     * {@code OWNED BY} its column, because pg_dump would then write that column in a form that can't be restored.
     */
    private static final String CREATE = """
            CREATE SEQUENCE %2$s;
            CREATE TABLE %1$s (
                %4$s,
                weir_xid bigint GENERATED ALWAYS AS (weir.writing_transaction()) STORED,
                weir_row bigint GENERATED ALWAYS AS (weir.next_row(%5$s::regclass, %6$s)) STORED,
                weir_time timestamptz GENERATED ALWAYS AS (weir.writing_time()) STORED)
            WITH (autovacuum_vacuum_cost_delay = 0, autovacuum_vacuum_insert_scale_factor = 0,
                  autovacuum_vacuum_insert_threshold = 100000);
            ALTER TABLE %1$s REPLICA IDENTITY FULL;
            CREATE INDEX %3$s ON %1$s USING brin (weir_xid, weir_time) WITH (pages_per_range = 32);
            CREATE TRIGGER weir_update BEFORE UPDATE ON %1$s EXECUTE FUNCTION weir.refuse_stream_update();
            CREATE TRIGGER weir_delete AFTER DELETE ON %1$s REFERENCING OLD TABLE AS removed
                EXECUTE FUNCTION weir.guard_stream_removal();
            CREATE TRIGGER weir_truncate BEFORE TRUNCATE ON %1$s EXECUTE FUNCTION weir.guard_stream_removal()
            """;

    private StoredStreams() {}

    public static void create(Connection connection, StreamDefinition stream, String owner) throws SQLException {
        TableName table = stream.name();
        long id = Sql.number(connection, "SELECT nextval('weir.stored_stream_ids')");
        TableName counter = new TableName(table.schema(), "weir_stream_" + id + "_rows");
        Sql.execute(
                connection,
                CREATE.formatted(
                        table.sql(),
                        counter.sql(),
                        identifier("weir_stream_" + id + "_index"),
                        stream.columns().getFields().stream()
                                .map(StoredStreams::definitionOf)
                                .collect(Collectors.joining(", ")),
                        literal(counter.sql()),
                        columnName(stream.columns().getFields().get(0))));
        TableOwner.handOver(connection, table, owner);
        TableOwner.handOver(connection, counter, owner);
        Sql.execute(connection, "GRANT USAGE ON SEQUENCE " + counter.sql() + " TO PUBLIC");
        Sql.update(
                connection,
                "INSERT INTO weir.stored_streams (relation, counter) VALUES (?::regclass, ?::regclass)",
                table.sql(),
                counter.sql());
        alter(connection, stream);
    }

    /** Applies the stream's options anew. */
    public static void alter(Connection connection, StreamDefinition stream) throws SQLException {
        Sql.update(
                connection,
                "UPDATE weir.stored_streams SET retention = ?::bigint * interval '1 ms' WHERE relation = ?::regclass",
                StoredConnector.retention(stream).orElse(null),
                stream.name().sql());
    }

    public static void drop(Connection connection, TableName name) throws SQLException {
        Optional<String> counter = Sql.text(
                connection,
                "DELETE FROM weir.stored_streams WHERE relation = to_regclass(?) RETURNING counter::text",
                name.sql());
        Sql.execute(connection, "DROP TABLE IF EXISTS " + name.sql());
        if (counter.isPresent()) {
            Sql.execute(connection, "DROP SEQUENCE " + counter.get());
        }
    }

    /** Notes which rows a new job finds already there, and from now on keeps every row until the job has read it. */
    public static void register(Connection connection, long jobId, TableName stream) throws SQLException {
        long known = Sql.update(connection, """
                INSERT INTO weir.stream_readers
                SELECT ?, relation, ?, pg_current_snapshot() FROM weir.stored_streams WHERE relation = to_regclass(?)
                ON CONFLICT (job_id, relation) DO UPDATE SET source = excluded.source
                """, jobId, stream.toString(), stream.sql());
        if (known == 0) {
            throw new WeirException(ErrorCode.UNDEFINED_TABLE, "There is no stored stream \"" + stream + "\".");
        }
    }

    private static String definitionOf(RowField column) {
        return columnName(column) + " " + PgTypes.inStream(column.getType())
                + (column.getType().isNullable() ? "" : " NOT NULL");
    }

    private static String columnName(RowField column) {
        return identifier(column.getName().toLowerCase(Locale.ROOT));
    }
}
