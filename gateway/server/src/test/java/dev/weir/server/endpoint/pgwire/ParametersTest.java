package dev.weir.server.endpoint.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.core.Oid;

/** A parameter means in a Flink statement what it means to PostgreSQL, sent as text or as binary. */
class ParametersTest {
    private record Value(int type, String text) {}

    private static final List<Value> VALUES = List.of(
            new Value(Oid.BOOL, "t"),
            new Value(Oid.INT2, "-32768"),
            new Value(Oid.INT4, "-2147483648"),
            new Value(Oid.INT8, "-9223372036854775808"),
            new Value(Oid.OID, "4294967295"),
            new Value(Oid.NUMERIC, "-12345678901234567890.0100"),
            new Value(Oid.NUMERIC, "0.000"),
            new Value(Oid.FLOAT4, "1.2345678"),
            new Value(Oid.FLOAT8, "0.30000000000000004"),
            new Value(Oid.FLOAT8, "NaN"),
            new Value(Oid.FLOAT8, "4.9e-324"),
            new Value(Oid.BYTEA, "\\x00ff"),
            new Value(Oid.BYTEA, ""),
            new Value(Oid.DATE, "0001-01-01"),
            new Value(Oid.DATE, "1500-03-01"),
            new Value(Oid.TIME, "17:41:44.747"),
            new Value(Oid.TIMESTAMP, "2026-03-29 02:30:00.000001"),
            new Value(Oid.TIMESTAMP, "9999-12-31 23:59:59.999999"),
            new Value(Oid.TIMESTAMPTZ, "2026-10-25 00:30:00.123456Z"),
            new Value(Oid.TIMESTAMPTZ, "2026-10-25 01:30:00.123456Z"),
            new Value(Oid.TIMESTAMPTZ, "1800-01-01 00:00:00.5Z"),
            new Value(Oid.INTERVAL, "2 days 03:04:05.678"),
            new Value(Oid.INTERVAL, "-4000 days -00:00:01"),
            new Value(Oid.INTERVAL, "14 months"),
            new Value(Oid.TEXT, "it's -- \\ $1 \r\n đ😀"),
            new Value(Oid.VARCHAR, ""),
            new Value(Oid.UUID, "A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11"),
            new Value(Oid.JSONB, "{\"b\":1,\"a\":[]}"),
            new Value(Oid.TIMETZ, "08:00+02"),
            new Value(Oid.INT4_ARRAY, "{1,NULL,-3}"),
            new Value(Oid.INT8_ARRAY, "{}"),
            new Value(Oid.TEXT_ARRAY, "{\"\"}"),
            new Value(Oid.VARCHAR_ARRAY, "{\"a,b\",NULL,-}"),
            new Value(Oid.TIMESTAMPTZ_ARRAY, "{2026-10-25 01:30:00.123456Z}"));

    private RawClient client;

    @BeforeEach
    void connect() throws IOException, SQLException {
        client = new RawClient(TestWeir.shared().address());
        client.send(Frontend.query("SET 'table.local-time-zone' = 'Europe/Berlin'; SET TIME ZONE 'Asia/Tokyo'", UTF_8));
        assertThat(client.read(Backend.READY, 1)).doesNotContain("E");
    }

    @AfterEach
    void disconnect() throws SQLException {
        client.close();
    }

    @Test
    void everyTypeComesBackUnchanged() throws IOException {
        String select = IntStream.rangeClosed(1, VALUES.size())
                .mapToObj(number -> "$" + number)
                .collect(Collectors.joining(", ", "SELECT ", ", 0 AS "));
        List<Integer> types = VALUES.stream().map(Value::type).toList();
        List<byte[]> texts =
                VALUES.stream().map(value -> value.text().getBytes(UTF_8)).toList();
        List<String> expected = shown(row(select + "z", types, texts, 0, 0));
        assertThat(shown(row(select + "`z`", types, texts, 0, 0))).isEqualTo(expected);
        List<byte[]> binary = row(select + "z", types, texts, 0, 1).subList(0, VALUES.size());
        assertThat(shown(row(select + "`z`", types, binary, 1, 0))).isEqualTo(expected);
        List<byte[]> nulls = Collections.nCopies(VALUES.size(), null);
        assertThat(row(select + "`z`", types, nulls, 0, 0).subList(0, VALUES.size()))
                .containsOnlyNulls();
    }

    @Test
    void aParameterKeepsItsTypeInAnExpression() throws IOException {
        assertThat(run("SELECT $1 * $1 AS `n` LIMIT $1", new Value(Oid.INT8, "100000")))
                .isEqualTo("10000000000");
        assertThat(run("SELECT ROUND(1.255, $1) AS `n`", new Value(Oid.INT8, "2")))
                .isEqualTo("1.26");
        assertThat(run("SELECT TIMESTAMP '2026-03-02 08:00:00' - $1 AS `n`", new Value(Oid.INTERVAL, "90 min")))
                .isEqualTo("2026-03-02 06:30:00");
        assertThat(run("SELECT ARRAY_CONTAINS($1, 2) AS `n`", new Value(Oid.INT4_ARRAY, "{1,2}")))
                .isEqualTo("t");
        assertThat(run("SELECT $1 > 50 AS `n`", new Value(Oid.MONEY, "100"))).isEqualTo("t");
        assertThat(run("SELECT $1 AS `n`", new Value(Oid.TIME, "23:59:59.9996")))
                .isEqualTo("23:59:59.999");
    }

    @Test
    void whatFlinkCannotHoldIsRefused() throws IOException {
        for (Value value : List.of(
                new Value(Oid.NUMERIC, "NaN"),
                new Value(Oid.NUMERIC, "1e40"),
                new Value(Oid.DATE, "infinity"),
                new Value(Oid.DATE, "0044-03-15 BC"),
                new Value(Oid.TIMESTAMP, "10000-01-01"),
                new Value(Oid.TIMESTAMPTZ, "-infinity"),
                new Value(Oid.TIME, "24:00"),
                new Value(Oid.INTERVAL, "1 month 1 day"),
                new Value(Oid.INT4_ARRAY, "{{1},{2}}"))) {
            assertThat(run("SELECT $1 AS `n`", value)).as(value.toString()).startsWith("A parameter");
        }
    }

    private String run(String sql, Value value) throws IOException {
        return shown(row(sql, List.of(value.type()), List.of(value.text().getBytes(UTF_8)), 0, 0))
                .get(0);
    }

    /** The only row, or else the error's message as one. */
    private List<byte[]> row(String sql, List<Integer> types, List<byte[]> values, int format, int resultFormat)
            throws IOException {
        Message bind = new Message(Frontend.BIND)
                .putName("")
                .putName("")
                .putShort(1)
                .putShort(format)
                .putShort(values.size());
        for (byte[] value : values) {
            bind.putInt(value == null ? -1 : value.length).putBytes(value == null ? new byte[0] : value);
        }
        client.send(
                Frontend.parse("", sql, types, UTF_8),
                Frontend.describeStatement(""),
                bind.putShort(1).putShort(resultFormat),
                Frontend.execute(""),
                Frontend.sync());
        List<byte[]> row = new ArrayList<>();
        for (Message reply : client.receive(Backend.READY, 1)) {
            if (reply.type() == Backend.DATA_ROW) {
                for (int left = reply.readShort(); left > 0; left--) {
                    row.add(reply.readValue());
                }
            } else if (reply.type() == Backend.ERROR) {
                row.add(new Report.Raised(Report.read(reply, UTF_8))
                        .getMessage()
                        .getBytes(UTF_8));
            }
        }
        return row;
    }

    private static List<String> shown(List<byte[]> row) {
        return row.stream().map(value -> new String(value, UTF_8)).toList();
    }
}
