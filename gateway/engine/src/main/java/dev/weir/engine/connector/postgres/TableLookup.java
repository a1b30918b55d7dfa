package dev.weir.engine.connector.postgres;

import dev.weir.engine.Initializer;
import dev.weir.engine.JobContext;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Limits;
import dev.weir.engine.operator.calc.LedgerTap;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.LiveArrivals;
import dev.weir.engine.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows of an ordinary table by key, as the job's owner. An answer is used again only while no live row may
 * have been written since it was fetched, so a row never meets the table as it was before that row was written.
 */
public final class TableLookup extends LookupFunction {
    private static final long serialVersionUID = 1L;
    private static final long LONGEST_REUSE_NANOS = 1_000_000_000;
    private static final long MOST_KEPT_BYTES = 32 << 20;
    private static final int ENTRY_BYTES = 200;

    private final JobContext job;
    private final TableName table;
    private final RowType wanted;
    private final int[] keys;

    private transient @Nullable Worker worker;
    private transient Connections pool;
    private transient LiveArrivals arrivals;
    private transient TableAccess access;
    private transient String query;
    private transient String keyCheck;
    private transient List<LookupKey> matched;
    private transient TupleDecoder decoder;
    private transient RowDataSerializer keySerializer;

    private transient Map<BinaryRowData, List<RowData>> kept;
    private transient long keptBytes;
    private transient long keptSince;

    TableLookup(JobContext job, TableName table, RowType wanted, int[] keys) {
        this.job = job;
        this.table = table;
        this.wanted = wanted;
        this.keys = keys.clone();
    }

    @Initializer
    @Override
    public void open(FunctionContext context) {
        RowType keyType = RowType.of(Arrays.stream(keys)
                .mapToObj(key -> wanted.getTypeAt(key).copy(true))
                .toArray(LogicalType[]::new));
        keySerializer = new RowDataSerializer(keyType);

        List<Integer> all = IntStream.range(0, wanted.getFieldCount()).boxed().toList();
        decoder = new TupleDecoder(wanted.getFields(), all, Integer.BYTES, job.zone());
        kept = new HashMap<>();
        worker = Worker.of(LedgerTap.task());
        arrivals = LiveArrivals.of(worker);
        keptSince = System.nanoTime();
        matched = new ArrayList<>();
        pool = Connections.of(worker, job.postgres());
        try (Connection connection = pool.get()) {
            List<PostgresColumn> columns = PostgresColumn.find(connection, table, wanted.getFields());
            access = new TableAccess(job.owner(), table, columns);
            for (int key : keys) {
                matched.add(LookupKey.of(connection, columns.get(key), matched.size()));
            }
            String row = columns.stream().map(PostgresColumn::expression).collect(Collectors.joining(", "));
            query = queryFor(
                    "CASE WHEN " + RowSize.tooLong(columns) + " THEN '' ELSE pg_catalog.record_send(ROW(" + row
                            + ")) END",
                    table.sql());
            keyCheck = queryFor("pg_catalog.record_send(ROW())", "(SELECT (NULL::" + table.sql() + ").*) AS blank");
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    /** @param selected the row in its binary form, or no bytes for one that is too long */
    private String queryFor(String selected, String from) {
        return access.readOnce(SqlText.literal("SELECT " + selected + " FROM " + from + " WHERE true")
                + matched.stream()
                        .map(key -> " || ' AND ' || " + key.condition())
                        .collect(Collectors.joining()));
    }

    @Override
    public Collection<RowData> lookup(RowData key) {
        long now = System.nanoTime();
        if (arrivals.anySince(keptSince) || now - keptSince > LONGEST_REUSE_NANOS || keptBytes > MOST_KEPT_BYTES) {
            kept = new HashMap<>();
            keptBytes = 0;
            keptSince = now;
        }
        BinaryRowData binary = keySerializer.toBinaryRow(key);
        List<RowData> rows = kept.get(binary);
        if (rows == null) {
            rows = find(key);
            kept.put(binary.copy(), rows);
            keptBytes += ENTRY_BYTES + binary.getSizeInBytes();
        }
        return rows;
    }

    private List<RowData> find(RowData key) {
        try {
            return fetch(query, key);
        } catch (SQLException e) {
            if (isBadValue(e) && isImpossible(key)) {
                return List.of();
            }
            throw PostgresErrors.translate(e);
        }
    }

    /**
     * No row can have a key that is no value of its column, such as a malformed uuid or text with a NUL. Such a key
     * fails against a blank row too, where a missing key does not; a fault in a view or in taking on the role can't
     * pass for it.
     */
    private boolean isImpossible(RowData key) {
        return refuses(key) && !refuses(new GenericRowData(key.getArity()));
    }

    private boolean refuses(RowData key) {
        try {
            fetch(keyCheck, key);
            return false;
        } catch (SQLException e) {
            if (isBadValue(e)) {
                return true;
            }
            throw PostgresErrors.translate(e);
        }
    }

    /** Some types report bad input as a syntax error. */
    private static boolean isBadValue(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        return state.startsWith("22") || state.equals(ErrorCode.SYNTAX_ERROR.sqlState());
    }

    private List<RowData> fetch(String sql, RowData key) throws SQLException {
        List<RowData> rows = new ArrayList<>(1);
        try (Connection connection = pool.get()) {
            connection.setAutoCommit(false);
            List<byte[]> tuples;
            while ((tuples = tuplesOf(connection, sql, key)) == null) {
                access.begin(connection);
                connection.rollback();
            }
            for (byte[] tuple : tuples) {
                if (tuple.length == 0) {
                    throw new WeirException(ErrorCode.UNREADABLE_ROW, "In \"" + table + "\": " + Limits.ROW_TOO_LONG);
                }
                keptBytes += ENTRY_BYTES + tuple.length;
                rows.add(decoder.decode(tuple, Integer.BYTES));
            }
        }
        return rows;
    }

    /** Null if the read has to be begun by itself first. */
    private @Nullable List<byte[]> tuplesOf(Connection connection, String sql, RowData key) throws SQLException {
        Object[] texts =
                matched.stream().map(column -> column.text().apply(key)).toArray();
        try {
            List<byte[]> tuples = Sql.list(connection, sql, row -> row.getBytes(1), texts);
            return tuples.contains(null) ? null : tuples;
        } catch (SQLException e) {
            TableAccess.cleanUp(connection);
            throw e;
        }
    }

    @Override
    public void close() {
        if (worker != null) {
            worker.close();
        }
    }
}
