package dev.weir.engine.format.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.builtin.Formats;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
    private static final RowType COLUMNS = RowType.of(new IntType(), new IntType());

    @Test
    void debezium() {
        assertThat(metadata("debezium-json", """
            {"schema": {"a": 1}, "payload": {"op": "r", "after": {"f0": 1}, "ts_ms": 2000,
             "source": {"db": "shop", "schema": "sales", "table": "orders", "ts_ms": -1000}}}"""))
                .containsAllEntriesOf(Map.of(
                        "schema", "{\"a\":1}",
                        "ingestion-timestamp", "1970-01-01T00:00:02Z",
                        "source.timestamp", "1969-12-31T23:59:59Z",
                        "source.database", "shop",
                        "source.schema", "sales",
                        "source.table", "orders"));
    }

    @Test
    void canal() {
        assertThat(metadata("canal-json", """
            {"type": "INSERT", "data": [{"f0": "1"}], "database": "shop", "table": "orders", "sqlType": {"f0": 4},
             "pkNames": ["f0"], "ts": 2000, "es": 1000}"""))
                .isEqualTo(Map.of(
                        "database", "shop",
                        "table", "orders",
                        "sql-type", "{\"f0\":4}",
                        "pk-names", "[\"f0\"]",
                        "ingestion-timestamp", "1970-01-01T00:00:02Z",
                        "event-timestamp", "1970-01-01T00:00:01Z"));
    }

    @Test
    void maxwell() {
        assertThat(metadata("maxwell-json", """
            {"type": "insert", "data": {"f0": 1}, "database": "shop", "table": "orders", "primary_key_columns": ["f0"], "ts": 2}"""))
                .isEqualTo(Map.of(
                        "database", "shop",
                        "table", "orders",
                        "primary-key-columns", "[\"f0\"]",
                        "ingestion-timestamp", "1970-01-01T00:00:02Z"));
    }

    @Test
    void goldenGate() {
        assertThat(metadata("ogg-json", """
            {"op_type": "I", "after": {"f0": 1}, "table": "ORDERS", "primary_keys": ["f0"],
             "current_ts": "2026-03-02T08:00:01.000002", "op_ts": "2026-03-02 08:00:00.000000"}"""))
                .isEqualTo(Map.of(
                        "table", "ORDERS",
                        "primary-keys", "[\"f0\"]",
                        "ingestion-timestamp", "2026-03-02T08:00:01.000002Z",
                        "event-timestamp", "2026-03-02T08:00:00Z"));
    }

    @Test
    void canalUpdatesEachRowOfAStatementFromItsOwnOldValues() {
        MessageBatch rows = decode(
                Map.of("format", "canal-json", "canal-json.table.include", "ord.*"),
                """
                {"type": "UPDATE", "table": "orders", "data": [{"f0": 1, "f1": 5}, {"f0": 2, "f1": 6}],
                 "old": [{"f1": null}, {"f0": 3}]}""",
                "{\"type\": \"INSERT\", \"table\": \"users\", \"data\": [{\"f0\": 7}]}",
                "{\"type\": \"ALTER\", \"table\": \"orders\", \"data\": null}");
        assertThat(IntStream.range(0, rows.size()).mapToObj(i -> rows.kind(i).shortString() + rows.wholeRow(i)))
                .containsExactly(
                        "-U{\"f0\":1,\"f1\":null}",
                        "+U{\"f0\":1,\"f1\":5}",
                        "-U{\"f0\":3,\"f1\":6}",
                        "+U{\"f0\":2,\"f1\":6}");
        assertThat(rows.count()).isEqualTo(2);
    }

    /** Each value as JSON, but for a string, which is given as it is. */
    private static Map<String, String> metadata(String format, String message) {
        Map<String, String> options = Map.of("format", format);
        MessageBatch rows = decode(options, message);
        assertThat(rows.problem(0)).isNull();
        Map<String, String> values = new HashMap<>();
        Formats.metadata(options).forEach((key, type) -> {
            Object value = rows.metadata(0, key);
            values.put(
                    key,
                    value instanceof StringData
                            ? value.toString()
                            : StringUtils.unwrap(RowJson.render(type.getLogicalType(), value), '"'));
        });
        return values;
    }

    private static MessageBatch decode(Map<String, String> options, String... messages) {
        return Formats.decoder(
                        Format.Use.READ_MESSAGES,
                        options,
                        new Decoder.Request(COLUMNS, List.of(0, 1), ZoneId.of("Asia/Tokyo"), List.of(), true))
                .decode(
                        Stream.of(messages)
                                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                                .toList(),
                        String::valueOf);
    }
}
