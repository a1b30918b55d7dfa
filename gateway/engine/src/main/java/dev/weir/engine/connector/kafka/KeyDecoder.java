package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FIELDS_PREFIX;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FORMAT;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.StreamOptions;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;

/** Decodes the columns in a record's key. A key that can't be read raises a {@code WeirException}. */
@FunctionalInterface
interface KeyDecoder {
    RowData decode(byte[] key);

    static KeyDecoder of(StreamOptions options, RowType columns, ZoneId zone) {
        String name = options.require(KEY_FORMAT);
        List<String> plain = Formats.names(Format.Use.READ_MESSAGES, false);
        if (!plain.contains(name)) {
            throw options.invalid(KEY_FORMAT.key()).withHint("Use one of '" + String.join("', '", plain) + "'.");
        }
        Map<String, String> own = new HashMap<>();
        options.given().forEach((key, value) -> {
            if (key.equals(KEY_FORMAT.key()) || key.startsWith("key." + name + ".")) {
                own.put(key.substring("key.".length()), value);
            }
        });
        String prefix = options.get(KEY_FIELDS_PREFIX).orElse("");
        if (!columns.getFieldNames().stream().allMatch(column -> column.startsWith(prefix))) {
            throw options.invalid(KEY_FIELDS_PREFIX.key()).withDetail("Every key column must start with it.");
        }
        RowType written = new RowType(columns.getFields().stream()
                .map(field -> new RowField(field.getName().substring(prefix.length()), field.getType()))
                .toList());
        return Formats.decoder(Format.Use.READ_MESSAGES, own, Decoder.Request.allOf(written, zone))::decodeOne;
    }
}
