package dev.weir.planner.delivery;

import dev.weir.engine.connector.file.FileListing;
import dev.weir.engine.connector.file.FileTarget;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.planner.flink.PlannerFields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.utils.TypeConversions;

/** Makes the target of a {@code filesystem} table. */
public final class FileTargets {
    /** Flink's half an hour would be a long wait for rows, and a file each second would be too many. */
    private static final ConfigOption<Duration> ROLLOVER = ConfigOptions.key("sink.rolling-policy.rollover-interval")
            .durationType()
            .defaultValue(Duration.ofSeconds(10));

    private static final ConfigOption<MemorySize> FILE_SIZE =
            ConfigOptions.key("sink.rolling-policy.file-size").memoryType().defaultValue(MemorySize.ofMebiBytes(128));

    private FileTargets() {}

    public static Duration rollover(Map<String, String> options) {
        return Duration.ofMillis(new StreamOptions(options).millis(ROLLOVER).orElseThrow());
    }

    static Destination of(TargetTable table) {
        TargetFormats.require(table, "format", Format.Use.WRITE_FILES, true);
        checkOptions(table);
        table.refuseMetadata();
        List<String> inFolders = table.table().getPartitionKeys();
        List<Column> inFiles = table.physicalColumns().stream()
                .filter(column -> !inFolders.contains(column.getName()))
                .map(column -> TargetFormats.written(table, column))
                .toList();
        EncodingFormat<SerializationSchema<RowData>> format =
                PlannerFields.SERIALIZATION_FORMAT.of(table.stockSink(inFiles, false));
        SerializationSchema<RowData> lines = TargetFormats.setUp(
                table,
                () -> format.createRuntimeEncoder(
                        TargetTable.RUNTIME, TypeConversions.fromLogicalToDataType(TargetTable.rowOf(inFiles))));

        List<Column> columns = new ArrayList<>(inFiles);
        inFolders.forEach(name -> columns.add(Column.physical(name, DataTypes.STRING())));
        var options = new StreamOptions(table.options());
        return new Destination(
                new FileTarget(
                        FileListing.resolve(table.options().getOrDefault("path", ""))
                                .toString(),
                        TargetTable.rowOf(columns),
                        inFolders.size(),
                        table.options().getOrDefault("partition.default-name", "__DEFAULT_PARTITION__"),
                        lines,
                        options.require(FILE_SIZE).getBytes(),
                        rollover(table.options())),
                Formats.holdsChanges(table.options()) ? Destination.Takes.CHANGELOG : Destination.Takes.FINAL_ROWS,
                table.places(TargetTable.names(columns)));
    }

    private static void checkOptions(TargetTable table) {
        if (Boolean.parseBoolean(table.options().get("auto-compaction"))) {
            throw table.refusal(
                    "INSERT INTO does not compact files.",
                    "For fewer and larger files, set '" + ROLLOVER.key() + "' in place of 'auto-compaction'.");
        }
        if (table.options().containsKey("sink.partition-commit.policy.kind")) {
            throw table.refusal(
                    "INSERT INTO does not mark partitions as complete.",
                    "Remove 'sink.partition-commit.policy.kind'. Files appear whole, and final_through in weir.status tells which windows are complete.");
        }
        if (rollover(table.options()).toMillis() < 10) {
            throw new StreamOptions(table.options()).invalid(ROLLOVER.key()).withDetail("It must be at least 10 ms.");
        }
    }
}
