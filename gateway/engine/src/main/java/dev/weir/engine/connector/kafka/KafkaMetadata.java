package dev.weir.engine.connector.kafka;

import dev.weir.engine.format.builtin.Formats;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The metadata columns that Flink's connector offers. */
enum KafkaMetadata {
    TOPIC(DataTypes.STRING().notNull()),
    PARTITION(DataTypes.INT().notNull()),
    OFFSET(DataTypes.BIGINT().notNull()),
    TIMESTAMP(DataTypes.TIMESTAMP_LTZ(3).notNull()),
    TIMESTAMP_TYPE(DataTypes.STRING().notNull()),
    LEADER_EPOCH(DataTypes.INT()),
    HEADERS(DataTypes.MAP(DataTypes.STRING(), DataTypes.BYTES()).notNull());

    static final String OF_VALUE = "value.";

    private final DataType type;

    KafkaMetadata(DataType type) {
        this.type = type;
    }

    /** With those of the value's format, which come first in Flink too. */
    public static Map<String, DataType> types(Map<String, String> options) {
        Map<String, DataType> types = new LinkedHashMap<>();
        Formats.metadata(options).forEach((key, type) -> types.put(OF_VALUE + key, type));
        for (KafkaMetadata column : values()) {
            types.put(column.name().toLowerCase(Locale.ROOT).replace('_', '-'), column.type);
        }
        return types;
    }

    static KafkaMetadata of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    @Nullable
    Object read(ConsumerRecord<?, ?> record) {
        return switch (this) {
            case TOPIC -> StringData.fromString(record.topic());
            case PARTITION -> record.partition();
            case OFFSET -> record.offset();
            case TIMESTAMP -> TimestampData.fromEpochMillis(record.timestamp());
            case TIMESTAMP_TYPE -> StringData.fromString(record.timestampType().toString());
            case LEADER_EPOCH -> record.leaderEpoch().orElse(null);
            case HEADERS -> {
                Map<StringData, byte[]> headers = new HashMap<>();
                record.headers().forEach(header -> headers.put(StringData.fromString(header.key()), header.value()));
                yield new GenericMapData(headers);
            }
        };
    }
}
