package dev.weir.engine.kafka;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The metadata columns that Flink's connector offers. */
public enum KafkaMetadata {
    TOPIC(DataTypes.STRING().notNull()),
    PARTITION(DataTypes.INT().notNull()),
    OFFSET(DataTypes.BIGINT().notNull()),
    TIMESTAMP(DataTypes.TIMESTAMP_LTZ(3).notNull()),
    TIMESTAMP_TYPE(DataTypes.STRING().notNull()),
    LEADER_EPOCH(DataTypes.INT()),
    HEADERS(DataTypes.MAP(DataTypes.STRING(), DataTypes.BYTES()).notNull());

    private final DataType type;

    KafkaMetadata(DataType type) {
        this.type = type;
    }

    public static Map<String, DataType> types() {
        return Arrays.stream(values())
                .collect(Collectors.toMap(
                        column -> column.name().toLowerCase(Locale.ROOT).replace('_', '-'), column -> column.type));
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
