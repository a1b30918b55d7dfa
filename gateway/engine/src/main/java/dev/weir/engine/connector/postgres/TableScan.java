package dev.weir.engine.connector.postgres;

import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.CopyRows;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.StreamRead;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.jspecify.annotations.Nullable;

/** Reads a table or a stored stream by binary {@code COPY}, with the privileges of the job's owner. */
final class TableScan {

    private static final int ROWS_PER_FETCH = 16_384;
    private static final Selected NUMBER = new Selected("weir_row", "bigint");
    private static final Selected PLACE = new Selected("ctid", "tid");
    private static final Selected WRITTEN_AT =
            new Selected("date_trunc('milliseconds', weir_time, 'UTC')", "timestamptz");

    private record Selected(String expression, String type) {}

    interface BatchTaker {
        void take(TupleBatch batch) throws InterruptedException;
    }

    private final FetchContext context;
    private final StreamRead read;
    private final List<RowField> columns;
    private final TupleBatch.Layout layout;

    /** For the transaction that was last begun. */
    private TableAccess.@Nullable Deputy deputy;

    /** Whether each row of the last copy ends with a boolean that says if it was too long to send. */
    private boolean measured;

    /**
     * @param wholeRows whether to fetch the columns that the query does not need too, for late and rejected rows.
     *     Without them a stream must be scanned in disk order, and they are fetched for the few batches that ask.
     */
    TableScan(FetchContext context, boolean wholeRows) {
        this.context = context;
        read = context.read();
        List<RowField> declared = read.stream().columns().getFields();
        List<Integer> fetched = wholeRows
                ? IntStream.range(0, declared.size()).boxed().toList()
                : read.columns().wanted();
        columns = fetched.stream().map(declared::get).toList();
        List<RowField> fields = new ArrayList<>(columns);
        List<Integer> wanted = new ArrayList<>(
                read.columns().wanted().stream().map(fetched::indexOf).toList());
        for (String key : read.columns().metadata()) {
            wanted.add(fields.size());
            fields.add(new RowField(
                    key,
                    Objects.requireNonNull(StoredConnector.METADATA.get(key)).getLogicalType()));
        }
        boolean stored = StoredConnector.reads(read.stream());
        layout = new TupleBatch.Layout(
                read.stream().name().toString(),
                new TupleDecoder(fields, wanted, 0, read.job().zone()),
                columns.size(),
                stored,
                stored && columns.size() < declared.size() ? this::fetchWhole : null);
    }

    /** Starts a transaction, which the caller rolls back. */
    void begin(Connection connection, String settings) throws SQLException {
        TableName table = read.stream().name();
        deputy = new TableAccess(
                        read.job().owner(),
                        table,
                        layout.numbered() ? null : PostgresColumn.find(connection, table, columns))
                .begin(connection);
        Sql.execute(
                connection,
                "SET LOCAL jit = off; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;"
                        + "SET LOCAL work_mem = '32MB'; SET LOCAL cursor_tuple_fraction = 1;" + settings);
    }

    /** @param aggregates each a bigint, of which NULL counts as 0 */
    long[] aggregate(Connection connection, List<String> aggregates, String condition) throws SQLException {
        String query = "SELECT array_replace(ARRAY[" + String.join(", ", aggregates) + "], NULL, 0::bigint) FROM "
                + from() + " WHERE " + condition;
        try {
            return Sql.one(
                    connection,
                    deputy == null ? query : deputy.select(query, "n bigint[]"),
                    row -> ArrayUtils.toPrimitive((Long[]) row.getArray(1).getArray()));
        } catch (SQLException e) {
            TableAccess.cleanUp(connection);
            throw e;
        }
    }

    /** @param rest the query's text from {@code WHERE} on */
    void copy(Connection connection, String rest, BatchTaker taker) throws SQLException, InterruptedException {
        List<Selected> selected = new ArrayList<>(layout.numbered() ? List.of(NUMBER, PLACE) : List.of());
        List<PostgresColumn> fetched =
                PostgresColumn.find(connection, read.stream().name(), columns);
        List<RowField> usedFields =
                read.stream().columns(read.columns().wanted()).getFields();
        List<PostgresColumn> used = fetched.stream()
                .filter(column -> usedFields.contains(column.field()))
                .toList();
        measured = RowSize.isWorthMeasuring(connection, read.stream().name(), fetched);
        for (PostgresColumn column : fetched) {
            String value = measured ? RowSize.limited(column, used.contains(column)) : column.expression();
            selected.add(new Selected(value, column.selectedType()));
        }
        read.columns().metadata().forEach(key -> selected.add(key.equals("timestamp") ? WRITTEN_AT : NUMBER));

        if (measured) {
            selected.add(new Selected(RowSize.IS_TOO_LONG, "boolean"));
        }
        if (selected.isEmpty()) {
            // A function's rows need a column.
            selected.add(new Selected("true", "boolean"));
        }
        String source = from() + (measured ? RowSize.lateral(fetched, used) : "");
        String query = selected.stream()
                .map(each -> "(" + each.expression() + ")::" + each.type())
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + source + " " + rest));
        try {
            if (deputy == null) {
                copyOut(connection, query, 0, taker);
            } else {
                copyThrough(deputy, connection, query, selected, taker);
            }
        } catch (SQLException e) {
            TableAccess.cleanUp(connection);
            throw e;
        }
    }

    /** A function gathers all its rows before it gives any, so the deputy is asked for a cursor's rows bit by bit. */
    private void copyThrough(
            TableAccess.Deputy through, Connection connection, String query, List<Selected> selected, BatchTaker taker)
            throws SQLException, InterruptedException {
        String declare = "DECLARE weir_rows NO SCROLL CURSOR FOR " + query;
        String types = IntStream.range(0, selected.size())
                .mapToObj(i -> "c" + i + " " + selected.get(i).type())
                .collect(Collectors.joining(", "));
        Sql.execute(connection, through.select("SELECT weir.perform(" + SqlText.literal(declare) + ")", "n bigint"));
        String fetch = through.select("FETCH " + ROWS_PER_FETCH + " FROM weir_rows", types);
        long rows = 0;
        long fetched;
        do {
            fetched = copyOut(connection, fetch, rows, taker);
            rows += fetched;
        } while (fetched == ROWS_PER_FETCH);
    }

    private long copyOut(Connection connection, String query, long rowsBefore, BatchTaker taker)
            throws SQLException, InterruptedException {
        long rows = rowsBefore;
        TupleBatch batch = new TupleBatch(layout, rows);
        try (CopyRows copy = new CopyRows(connection, query)) {
            for (byte[] tuple = copy.next(); tuple != null; tuple = copy.next()) {
                batch.add(tuple, measured && tuple[tuple.length - 1] != 0);
                rows++;
                if (batch.isFull()) {
                    taker.take(batch);
                    batch = new TupleBatch(layout, rows);
                }
            }
        }
        if (batch.size() > 0) {
            taker.take(batch);
        }
        return rows - rowsBefore;
    }

    /** The batch's rows again, as JSON with all their columns, by number. */
    private Map<Long, Supplier<String>> fetchWhole(TupleBatch batch) {
        Map<Long, Supplier<String>> rows = new HashMap<>();
        TableScan whole = new TableScan(context, true);
        try (Connection connection =
                Connections.of(context.worker(), read.job().postgres()).get()) {
            whole.begin(connection, "");
            String places =
                    StreamPosition.tid(batch.place(0)) + " AND " + StreamPosition.tid(batch.place(batch.size() - 1));
            whole.copy(
                    connection,
                    "WHERE ctid BETWEEN " + places,
                    found -> IntStream.range(0, found.size())
                            .forEach(index -> rows.put(found.number(index), () -> found.wholeRow(index))));
            connection.rollback();
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return rows;
    }

    private String from() {
        return (layout.numbered() ? "ONLY " : "") + read.stream().name().sql();
    }
}
