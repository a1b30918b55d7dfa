package dev.weir.bench.rig;

import dev.weir.bench.data.Input;
import dev.weir.engine.connector.file.FileBatches;
import dev.weir.engine.connector.file.FileListing;
import dev.weir.engine.connector.file.FilePosition;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** What the same work takes with no streaming engine around it. */
public final class Floors {
    private static final int RUNS = 2;

    private Floors() {}

    /** Weir's reader alone, decoding the columns that the query names. */
    public static double parse(Input input, String query) throws Exception {
        var declared = (RowType)
                LogicalTypeParser.parse("ROW<" + input.events().columns() + ">", Floors.class.getClassLoader());
        List<Integer> wanted = IntStream.range(0, declared.getFieldCount())
                .filter(i -> Pattern.compile("\\b" + declared.getFieldNames().get(i) + "\\b")
                        .matcher(query)
                        .find())
                .boxed()
                .toList();
        Decoder format = Formats.decoder(
                Format.Use.READ_FILES,
                Map.of("format", input.format()),
                new Decoder.Request(declared, wanted, ZoneOffset.UTC));
        return Stopwatch.best(RUNS, () -> {}, () -> {
            try (var batches =
                    new FileBatches(format, FileListing.list(input.path().toString()), FilePosition.START)) {
                while (batches.take() != null) {
                    // Decoding is all that is timed.
                }
            }
        });
    }

    /** A binary COPY of Weir's result straight into PostgreSQL, and then its unique index. */
    public static double copy(WeirServer weir, List<String> key) throws Exception {
        try (Connection direct = WeirServer.connect(weir.postgresPort());
                Statement sql = direct.createStatement()) {
            CopyManager copy = direct.unwrap(PGConnection.class).getCopyAPI();
            var rows = new ByteArrayOutputStream();
            copy.copyOut("COPY " + Race.WEIR_TABLE + " TO STDOUT (FORMAT binary)", rows);
            byte[] bytes = rows.toByteArray();
            direct.setAutoCommit(false);
            double seconds = Stopwatch.best(RUNS, direct::rollback, () -> {
                sql.execute("CREATE TABLE copy_floor (LIKE " + Race.WEIR_TABLE + ")");
                copy.copyIn("COPY copy_floor FROM STDIN (FORMAT binary)", new ByteArrayInputStream(bytes));
                if (!key.isEmpty()) {
                    sql.execute("CREATE UNIQUE INDEX ON copy_floor (" + String.join(", ", key) + ")");
                }
            });
            direct.rollback();
            return seconds;
        }
    }

    /** DuckDB computing the same rows in one batch, into a table in its memory. */
    public static double duckDb(Input input, String query, long expectedRows) throws Exception {
        String columns = input.events().columns().replaceAll("(\\w+) ([A-Z]+(\\([\\d,]+\\))?)", "'$1': '$2'");
        String reader = input.format().equals("csv")
                ? "read_csv('%s', header = false, auto_detect = false, columns = {%s})"
                : "read_json('%s', format = 'newline_delimited', columns = {%s})";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("CREATE VIEW txns AS FROM " + reader.formatted(input.path(), columns));
            double seconds = Stopwatch.best(
                    RUNS,
                    () -> sql.execute("DROP TABLE IF EXISTS result"),
                    () -> sql.execute("CREATE TABLE result AS " + query));
            try (var count = sql.executeQuery("SELECT count(*) FROM result")) {
                if (!count.next() || count.getLong(1) != expectedRows) {
                    throw new IllegalStateException("DuckDB found another number of rows");
                }
            }
            return seconds;
        }
    }
}
