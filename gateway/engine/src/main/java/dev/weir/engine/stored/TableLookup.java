package dev.weir.engine.stored;

import dev.weir.engine.Initializer;
import dev.weir.engine.JobContext;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.source.LiveArrivals;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows of an ordinary table by key, as the job's owner. An answer is used again only while no live row has
 * arrived since it was fetched, so a row never meets the table as it was before that row was written.
 */
public final class TableLookup extends LookupFunction {
    private static final long serialVersionUID = 1L;
    private static final long LONGEST_REUSE_MILLIS = 1000;
    private static final long MOST_KEPT_BYTES = 32 << 20;
    private static final int ENTRY_BYTES = 200;

    /** Types that Flink sees as text, and whose index can be used once the key has been cast back. */
    private static final Set<String> INDEXABLE_AS_TEXT = Set.of("uuid", "numeric", "jsonb", "inet", "cidr", "macaddr");

    private final JobContext job;
    private final TableName table;
    private final RowType wanted;
    private final int[] keys;

    private transient @Nullable Connections pool;
    private transient String query;
    private transient List<Integer> keyOfParameter;
    private transient TupleDecoder decoder;
    private transient RowDataSerializer keySerializer;
    private transient DataStructureConverter<Object, Object> keyConverter;
    private transient Map<BinaryRowData, List<RowData>> kept;
    private transient long keptBytes;
    private transient long keptSince;
    private transient long keptAtArrival;

    public TableLookup(JobContext job, TableName table, RowType wanted, int[] keys) {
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
        keyConverter = DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(keyType));
        keyConverter.open(getClass().getClassLoader());
        List<Integer> all = IntStream.range(0, wanted.getFieldCount()).boxed().toList();
        decoder = new TupleDecoder(wanted.getFields(), all, Integer.BYTES, job.zone());
        kept = new HashMap<>();
        keyOfParameter = new ArrayList<>();
        pool = Connections.open(job.postgres());
        try (Connection connection = pool.get()) {
            query = queryFor(PostgresColumn.find(connection, table, wanted.getFields()));
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    private String queryFor(List<PostgresColumn> columns) {
        List<String> conditions = new ArrayList<>(List.of("true"));
        for (int i = 0; i < keys.length; i++) {
            PostgresColumn column = columns.get(keys[i]);
            if (column.isReadAsText() && INDEXABLE_AS_TEXT.contains(column.actualType())) {
                conditions.add(column.sql() + " = ?::text::" + column.actualType());
                keyOfParameter.add(i);
            }
            conditions.add(column.expression() + " = ?::" + (column.isReadAsText() ? "text" : column.expectedType()));
            keyOfParameter.add(i);
        }
        return TableScan.readAs(job.owner(), table) + "; SELECT record_send(ROW("
                + columns.stream().map(PostgresColumn::expression).collect(Collectors.joining(", ")) + ")) FROM "
                + table.sql() + " WHERE " + String.join(" AND ", conditions) + "; ROLLBACK";
    }

    @Override
    public Collection<RowData> lookup(RowData key) {
        long now = System.currentTimeMillis();
        long arrivals = LiveArrivals.count();
        if (arrivals != keptAtArrival || now > keptSince + LONGEST_REUSE_MILLIS || keptBytes > MOST_KEPT_BYTES) {
            kept = new HashMap<>();
            keptBytes = 0;
            keptSince = now;
            keptAtArrival = arrivals;
        }
        BinaryRowData binary = keySerializer.toBinaryRow(key);
        List<RowData> rows = kept.get(binary);
        if (rows == null) {
            rows = fetch((Row) keyConverter.toExternal(key));
            kept.put(binary.copy(), rows);
            keptBytes += ENTRY_BYTES + binary.getSizeInBytes();
        }
        return rows;
    }

    /** The driver may send the statements apart, so it takes a transaction to keep the role from one to the next. */
    private List<RowData> fetch(Row key) {
        try (Connection connection = Objects.requireNonNull(pool).get();
                PreparedStatement statement = connection.prepareStatement(query)) {
            connection.setAutoCommit(false);
            for (int i = 0; i < keyOfParameter.size(); i++) {
                Object value = key.getField(keyOfParameter.get(i));
                statement.setObject(i + 1, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
            }
            statement.execute();
            statement.getMoreResults();
            statement.getMoreResults();
            List<RowData> rows = new ArrayList<>(1);
            try (ResultSet found = statement.getResultSet()) {
                while (found.next()) {
                    byte[] tuple = found.getBytes(1);
                    keptBytes += ENTRY_BYTES + tuple.length;
                    rows.add(decoder.decode(tuple, Integer.BYTES));
                }
            }
            return rows;
        } catch (SQLException e) {
            if (isImpossibleKey(e)) {
                return List.of();
            }
            throw PostgresErrors.translate(e);
        }
    }

    /** No row can have a key that is not a valid value of its column, such as a malformed uuid or text with a NUL. */
    private static boolean isImpossibleKey(SQLException error) {
        return Set.of("22P02", "22P05", "22021", "22023", "22008").contains(String.valueOf(error.getSQLState()));
    }

    @Override
    public void close() {
        if (pool != null) {
            pool.close();
        }
    }
}
