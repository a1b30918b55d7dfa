package dev.weir.engine.connector.jdbc;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.json.JsonFormat;
import dev.weir.engine.postgres.CopyRows;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StreamDefinition;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.jspecify.annotations.Nullable;

/**
 * What a job reads of a {@code jdbc} table. The other server writes each row as JSON, so that its values are read, and
 * found to fit their declared types or not, as those of any other stream are.
 *
 * @param wanted the declared columns that rows are to have
 */
record JdbcScan(Map<String, String> options, RowType declared, RowType wanted, ZoneId zone) implements Serializable {
    /** What comes before the one value of each row of a binary {@code COPY}. */
    private static final int VALUE_AT = Short.BYTES + Integer.BYTES;

    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 20;

    /** Options that only the planner sets: a condition in SQL over the declared columns, and a number of rows. */
    static final String WHERE = "weir.where";

    static final String LIMIT = "weir.limit";

    JdbcScan(StreamDefinition table, List<Integer> wanted, ZoneId zone) {
        this(table.options(), table.columns(), table.columns(wanted), zone);
    }

    /** Reads the table in one transaction, in which times without a zone mean what they do in the job. */
    void readInto(PartitionQueue queue) throws InterruptedException {
        try (Connection connection = JdbcConnector.connect(options)) {
            connection.setAutoCommit(false);
            Sql.execute(connection, "SET TRANSACTION READ ONLY; SET LOCAL TIME ZONE " + SqlText.timeZone(zone));
            try (CopyRows rows = new CopyRows(connection, query(connection))) {
                decode(rows, queue);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void decode(CopyRows rows, PartitionQueue queue) throws SQLException, InterruptedException {
        Decoder format = format();
        long count = 0;
        for (byte[] row = rows.next(); row != null; ) {
            List<byte @Nullable []> texts = new ArrayList<>();
            for (int bytes = 0; row != null && bytes < BATCH_BYTES && texts.size() < BATCH_ROWS; row = rows.next()) {
                texts.add(Arrays.copyOfRange(row, VALUE_AT, row.length));
                bytes += row.length;
            }
            long first = count + 1;
            count += texts.size();
            queue.put(new Fetched.Rows(format.decode(texts, index -> tableName() + ", row " + (first + index))));
        }
    }

    /** @param keys the wanted columns, by index, that must equal the query's parameters */
    String query(Connection connection, int... keys) throws SQLException {
        String table = table(connection);
        List<String> conditions = new ArrayList<>(List.of(options.getOrDefault(WHERE, "true")));
        for (int key : keys) {
            conditions.add(SqlText.identifier(wanted.getFieldNames().get(key)) + " = ?");
        }
        String partitioned = options.get("scan.partition.column");
        if (partitioned != null && keys.length == 0) {
            conditions.add(SqlText.identifier(partitioned) + " BETWEEN "
                    + Long.parseLong(options.get("scan.partition.lower-bound")) + " AND "
                    + Long.parseLong(options.get("scan.partition.upper-bound")));
        }
        return "SELECT to_json(picked.*) FROM (SELECT %s FROM (SELECT %s FROM %s) declared WHERE %s LIMIT %s) picked"
                .formatted(
                        wanted.getFields().stream().map(JdbcScan::inJson).collect(Collectors.joining(", ")),
                        declaredColumns(connection, table),
                        table,
                        String.join(" AND ", conditions),
                        keys.length == 0 ? options.getOrDefault(LIMIT, "ALL") : "ALL");
    }

    Decoder format() {

        return JsonFormat.decoderOf(wanted, zone, Map.of("json.decimal-separator", "."));
    }

    String tableName() {
        return Objects.requireNonNull(options.get("table-name"));
    }

    WeirException failure(SQLException error) {
        WeirException cause = PostgresErrors.translate(error);
        return new WeirException(
                        cause.code(), "The jdbc table " + tableName() + " can't be read. " + cause.getMessage(), error)
                .withDetail(cause.detail());
    }

    /** The table of exactly that name if there is one. Otherwise the option is SQL, as it is in Flink. */
    private String table(Connection connection) throws SQLException {
        return Sql.one(
                connection,
                "SELECT to_regclass(quote_ident(?))::text",
                row -> Objects.requireNonNullElse(row.getString(1), tableName()),
                tableName());
    }

    /** Gives the table's columns their declared names, which may be in another letter case. */
    private String declaredColumns(Connection connection, String table) throws SQLException {
        List<String> actual = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
            for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
                actual.add(none.getMetaData().getColumnLabel(i));
            }
        }
        List<String> columns = new ArrayList<>();
        for (RowField field : declared.getFields()) {
            String cast = field.getType().is(LogicalTypeFamily.CHARACTER_STRING) ? "::text" : "";
            actual.stream()
                    .filter(field.getName()::equalsIgnoreCase)
                    .max(Comparator.comparing(field.getName()::equals))
                    .ifPresent(name -> columns.add(
                            SqlText.identifier(name) + cast + " AS " + SqlText.identifier(field.getName())));
        }
        return String.join(", ", columns);
    }

    private static String inJson(RowField field) {
        String name = SqlText.identifier(field.getName());
        return field.getType().is(LogicalTypeFamily.BINARY_STRING)
                ? "replace(encode(" + name + ", 'base64'), chr(10), '') AS " + name
                : name;
    }
}
