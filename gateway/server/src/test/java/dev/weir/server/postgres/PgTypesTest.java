package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.pgtype.CopyBuffer;
import dev.weir.engine.pgtype.FieldWriter;
import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.pgtype.UnstorableValue;
import dev.weir.server.testing.TestPostgres;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** Holds each type's codecs against PostgreSQL's own, on values from a seed. */
class PgTypesTest {
    private static final int ROWS = 200;
    private static final long DAY_MILLIS = 86_400_000;

    private static final List<String> TYPES = List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INT",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(1, 0)",
            "DECIMAL(18, 5)",
            "DECIMAL(38, 0)",
            "DECIMAL(38, 18)",
            "DECIMAL(38, 37)",
            "STRING",
            "BYTES",
            "DATE",
            "TIME(3)",
            "TIMESTAMP(6)",
            "TIMESTAMP_LTZ(6)",
            "INTERVAL MONTH",
            "INTERVAL DAY TO SECOND(3)",
            "ARRAY<STRING>",
            "ARRAY<BYTES>",
            "ARRAY<TIMESTAMP_LTZ(6)>");

    private final Random random = new Random(1);

    @Test
    void everyListedTypeIsTried() {
        assertThat(TYPES.stream().map(name -> PgTypes.of(parse(name)))).containsAll(PgTypes.LISTED);
    }

    @Test
    void binaryAndTextAreOneValueAndBothReadBack() throws Exception {
        try (Connection connection = TestPostgres.newEmptyDatabase().connect();
                Statement sql = connection.createStatement()) {
            // Its offset once had seconds.
            sql.execute("SET TIME ZONE 'Europe/Berlin'");
            for (String name : TYPES) {
                LogicalType type = parse(name);
                List<Object> values =
                        Stream.generate(() -> valueOf(type)).limit(ROWS).toList();
                sql.execute("DROP TABLE IF EXISTS t; CREATE TEMP TABLE t (n int, value " + PgTypes.declaration(type)
                        + ", printed text)");
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY t FROM STDIN (FORMAT binary)", new ByteArrayInputStream(copyOf(type, values)));
                try (ResultSet rows = sql.executeQuery("SELECT value = printed::" + PgTypes.declaration(type)
                        + ", substr(record_send(ROW(value)), 13), value FROM t ORDER BY n")) {
                    for (Object value : values) {
                        rows.next();
                        check(type, value, rows);
                    }
                }
            }
        }
    }

    private static void check(LogicalType type, Object value, ResultSet row) throws SQLException {
        PgType postgres = PgTypes.of(type);
        String described = type + " " + row.getString(3);
        assertThat(row.getBoolean(1)).as(described).isTrue();
        byte[] binary = row.getBytes(2);
        assertThat(postgres.decoder(type, ZoneOffset.UTC).decode(binary, 0, binary.length))
                .as(described)
                .isEqualTo(value);
        if (postgres.columnType(-1).is(type.getTypeRoot()) && !type.is(LogicalTypeRoot.ARRAY)) {
            assertThat(postgres.parser(type).apply(row.getString(3)))
                    .as(described)
                    .isEqualTo(value);
        }
    }

    private static byte[] copyOf(LogicalType type, List<Object> values) throws UnstorableValue {
        FieldWriter writer = PgTypes.of(type).writer(type);
        CopyBuffer out = new CopyBuffer();
        out.putBytes("PGCOPY\n\377\r\n\0".getBytes(StandardCharsets.ISO_8859_1));
        out.putLong(0);
        for (int i = 0; i < values.size(); i++) {
            RowData row = GenericRowData.of(values.get(i));
            out.putShort(3);
            out.intField(i);
            writer.write(row, 0, out);
            out.textField(PgTypes.textOf(type, 0).apply(row));
        }
        out.putShort(-1);
        return out.drain();
    }

    private Object valueOf(LogicalType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> (byte) random.nextInt();
            case SMALLINT -> (short) random.nextInt();
            case INTEGER, INTERVAL_YEAR_MONTH -> random.nextInt();
            case BIGINT -> random.nextLong();
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case DECIMAL -> decimal((DecimalType) type);
            case VARCHAR ->
                StringData.fromString(List.of("", "NULL", " a,\"b\\", "{đ😀}\n").get(random.nextInt(4)));
            case VARBINARY -> BigInteger.valueOf(random.nextLong()).toByteArray();
            case DATE -> day();
            case TIME_WITHOUT_TIME_ZONE -> random.nextInt((int) DAY_MILLIS);
            case INTERVAL_DAY_TIME -> random.nextLong(-10_000 * DAY_MILLIS, 10_000 * DAY_MILLIS);
            case ARRAY ->
                new GenericArrayData(Stream.generate(() -> random.nextBoolean()
                                ? null
                                : valueOf(type.getChildren().get(0)))
                        .limit(random.nextInt(4))
                        .toArray());
            default ->
                TimestampData.fromEpochMillis(
                        day() * DAY_MILLIS + random.nextLong(DAY_MILLIS), random.nextInt(1000) * 1000);
        };
    }

    /** Of any length, and often with groups of zeros at its end. */
    private DecimalData decimal(DecimalType type) {
        int digits = 1 + random.nextInt(type.getPrecision());
        BigInteger step = BigInteger.TEN.pow(random.nextInt(digits));
        BigInteger unscaled = new BigInteger(130, random)
                .mod(BigInteger.TEN.pow(digits))
                .divide(step)
                .multiply(step);
        BigDecimal value = new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.getScale());
        return DecimalData.fromBigDecimal(value, type.getPrecision(), type.getScale());
    }

    private int day() {
        return (int) random.nextLong(
                LocalDate.of(1, 1, 2).toEpochDay(), LocalDate.of(9999, 12, 30).toEpochDay());
    }

    private static LogicalType parse(String type) {
        return LogicalTypeParser.parse(type, PgTypesTest.class.getClassLoader());
    }
}
