package dev.weir.engine.connector.kafka;

import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * The topics of a {@code kafka} or {@code upsert-kafka} table.
 *
 * @param name of that table
 * @param messages the stock connector's way of making a row into a message
 */
public record KafkaTarget(
        String name,
        Map<String, String> options,
        RowType columns,
        boolean replacesRows,
        KafkaRecordSerializationSchema<RowData> messages)
        implements Target {

    /** The brokers' default for {@code offsets.retention.minutes}. */
    @Override
    public Optional<Duration> memory() {
        return Guarantee.isExactlyOnce(options) && !replacesRows ? Optional.of(Duration.ofDays(7)) : Optional.empty();
    }

    @Override
    public TargetWriter open(Sender sender) throws Exception {
        return new TopicWriter(this, sender);
    }

    @Override
    public void check(Sender sender) throws Exception {
        try (TopicWriter writer = new TopicWriter(this, sender)) {
            writer.rehearse();
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
