package dev.weir.engine.stored;

import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.source.StreamKind;
import dev.weir.engine.source.StreamRead;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/** Reads a table or a stored stream by binary {@code COPY}, with the privileges of the job's owner. */
final class TableScan {
    /** The signature, the flags, and the length of an extension that PostgreSQL never sends. */
    private static final int HEADER_BYTES = 19;

    interface BatchTaker {
        void take(TupleBatch batch) throws InterruptedException;
    }

    private final StreamRead read;
    private final List<RowField> columns;
    private final TupleBatch.Layout layout;

    /**
     * @param wholeRows whether to fetch the columns that the query does not need too, for late and rejected rows.
     *     Without them a stream must be scanned in disk order, and they are fetched for the few batches that ask.
     */
    TableScan(StreamRead read, boolean wholeRows) {
        this.read = read;
        List<RowField> declared = read.stream().columns().getFields();
        List<Integer> fetched =
                wholeRows ? IntStream.range(0, declared.size()).boxed().toList() : read.wanted();
        columns = fetched.stream().map(declared::get).toList();
        List<RowField> fields = new ArrayList<>(columns);
        List<Integer> wanted =
                new ArrayList<>(read.wanted().stream().map(fetched::indexOf).toList());
        for (String key : read.metadata()) {
            wanted.add(fields.size());
            fields.add(new RowField(
                    key, Objects.requireNonNull(StoredTable.METADATA.get(key)).getLogicalType()));
        }
        boolean stored = read.stream().kind() == StreamKind.STORED;
        layout = new TupleBatch.Layout(
                read.stream().name().toString(),
                new TupleDecoder(fields, wanted, 0, read.job().zone()),
                columns.size(),
                stored,
                stored && columns.size() < declared.size() ? this::fetchWhole : null);
    }

    /** The two statements that open a transaction's queries, and take on the owner's privileges until it ends. */
    static String readAs(String owner, TableName table) {
        return "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT weir.read_as(" + SqlText.literal(owner) + ", "
                + SqlText.literal(table.sql()) + ")";
    }

    /** Starts a transaction, which the caller ends. Until then the columns can't change. */
    void begin(Connection connection, String settings) throws SQLException {
        connection.setAutoCommit(false);
        Sql.execute(
                connection,
                "SET LOCAL search_path = pg_catalog, pg_temp; SET LOCAL jit = off; SET LOCAL statement_timeout = 0;"
                        + "SET LOCAL idle_in_transaction_session_timeout = 0;" + settings + ";"
                        + readAs(read.job().owner(), read.stream().name()) + "; SELECT FROM " + from() + " LIMIT 0");
    }

    long count(Connection connection, String condition) throws SQLException {
        return Sql.first(connection, "SELECT count(*) FROM " + from() + " WHERE " + condition, row -> row.getLong(1))
                .orElseThrow();
    }

    /** @param rest the query's text from {@code WHERE} on */
    void copy(Connection connection, String rest, BatchTaker taker) throws SQLException, InterruptedException {
        List<String> selected = new ArrayList<>(layout.numbered() ? List.of("weir_row", "ctid") : List.of());
        PostgresColumn.find(connection, read.stream().name(), columns)
                .forEach(column -> selected.add(column.expression()));
        read.metadata().forEach(key -> selected.add(StoredTable.expressionFor(key)));
        String query = "SELECT " + String.join(", ", selected) + " FROM " + from() + " " + rest;
        CopyOut out = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
        try {
            receive(out, taker);
        } finally {
            if (out.isActive()) {
                connection.abort(Runnable::run);
            }
        }
    }

    /** PostgreSQL sends one message for each row, with the header in the first and a trailer in one of its own. */
    private void receive(CopyOut out, BatchTaker taker) throws SQLException, InterruptedException {
        long rows = 0;
        TupleBatch batch = new TupleBatch(layout, rows);
        byte[] first = Objects.requireNonNull(out.readFromCopy());
        byte[] tuple = Arrays.copyOfRange(first, HEADER_BYTES, first.length);
        for (; tuple != null; tuple = out.readFromCopy()) {
            if (ByteConverter.int2(tuple, 0) >= 0) {
                batch.add(tuple);
                rows++;
            }
            if (batch.isFull()) {
                taker.take(batch);
                batch = new TupleBatch(layout, rows);
            }
        }
        if (batch.size() > 0) {
            taker.take(batch);
        }
    }

    /** The batch's rows again, as JSON with all their columns, by number. */
    private Map<Long, Supplier<String>> fetchWhole(TupleBatch batch) {
        Map<Long, Supplier<String>> rows = new HashMap<>();
        TableScan whole = new TableScan(read, true);
        try (Connections pool = Connections.open(read.job().postgres());
                Connection connection = pool.get()) {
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
