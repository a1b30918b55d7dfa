package dev.weir.planner.delivery;

import dev.weir.engine.connector.kafka.KafkaTarget;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.planner.flink.PlannerFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;

/** Makes the target of a {@code kafka} or {@code upsert-kafka} table. Its messages are those of the stock connector. */
final class KafkaTargets {
    private static final List<String> PARTITIONERS = List.of("default", "fixed", "round-robin");

    private KafkaTargets() {}

    static Destination of(TargetTable table) {
        boolean upserts = "upsert-kafka".equals(table.options().get("connector"));
        checkOptions(table, upserts);
        List<Column> columns = new ArrayList<>(table.physicalColumns().stream()
                .map(column -> TargetFormats.written(table, column))
                .toList());
        DynamicTableSink stock = table.stockSink(List.copyOf(columns), true);

        var metadata = (SupportsWritingMetadata) stock;
        List<String> keys = new ArrayList<>();
        for (Column.MetadataColumn column : table.writtenMetadata()) {
            String key = column.getMetadataKey().orElse(column.getName());
            DataType type = metadata.listWritableMetadata().get(key);
            if (type == null) {
                throw table.unwritable(column);
            }
            keys.add(key);
            columns.add(Column.physical(column.getName(), type));
        }
        if (metadata.listWritableMetadata().containsKey("topic") && !keys.contains("topic")) {
            throw table.refusal(
                    "\"" + table.name() + "\" stands for several topics, and no column says which a row goes to.",
                    "Name one 'topic', or add the column topic STRING METADATA.");
        }
        RowType row = TargetTable.rowOf(columns);
        metadata.applyWritableMetadata(keys, TypeConversions.fromLogicalToDataType(row));

        KafkaRecordSerializationSchema<RowData> messages = TargetFormats.setUp(table, () -> {
            var provider = (SinkV2Provider) stock.getSinkRuntimeProvider(TargetTable.RUNTIME);
            return PlannerFields.RECORD_SERIALIZER.of(provider.createSink());
        });
        Destination.Takes takes =
                Formats.holdsChanges(table.options()) ? Destination.Takes.CHANGELOG : Destination.Takes.EVERY_FIRING;
        return new Destination(
                new KafkaTarget(table.name(), Map.copyOf(table.options()), row, upserts, messages),
                upserts ? Destination.Takes.UPSERTS : takes,
                table.places(TargetTable.names(columns)));
    }

    private static void checkOptions(TargetTable table, boolean upserts) {
        TargetFormats.require(table, "key.format", Format.Use.WRITE_MESSAGES, false);
        TargetFormats.require(table, "value.format", Format.Use.WRITE_MESSAGES, !upserts);
        TargetFormats.require(table, "format", Format.Use.WRITE_MESSAGES, true);
        if (!PARTITIONERS.contains(table.options().getOrDefault("sink.partitioner", "default"))) {
            throw table.refusal(
                    "INSERT INTO can't use a class as 'sink.partitioner'.",
                    "Partition by 'key.fields', or name a class of Kafka's in 'properties.partitioner.class'.");
        }
    }
}
