package dev.weir.engine.connector.file;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.BatchView;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StreamRead;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.DataType;

/** Makes a stream's rows of the records in its files, and hands them to the reading task. */
final class FileOutput {
    static final Map<String, DataType> METADATA = Map.of(
            "file.path", DataTypes.STRING().notNull(),
            "file.name", DataTypes.STRING().notNull(),
            "file.size", DataTypes.BIGINT().notNull(),
            "file.modification-time", DataTypes.TIMESTAMP_LTZ(3).notNull());

    private final PartitionQueue queue;
    private final FolderColumns folderColumns;
    private final Decoder format;
    private final List<String> metadataKeys;

    FileOutput(StreamRead read, PartitionQueue queue) {
        this.queue = queue;
        folderColumns = new FolderColumns(read);
        format = folderColumns.fileFormat();
        metadataKeys = read.columns().metadata();
    }

    Decoder format() {
        return format;
    }

    /** Hands over a batch's notices and its first {@code size} records. See {@link Fetched.Rows} for the rest. */
    void deliver(FileBatch batch, int size, Supplier<String> position, boolean backlog) throws InterruptedException {
        for (String notice : batch.notices()) {
            queue.put(new Fetched.Notice(notice));
        }
        if (size == 0 && !backlog) {
            queue.put(new Fetched.Moved(position));
        } else if (size > 0) {

            RowBatch rows = folderColumns.addTo(format.rowsOf(BatchView.of(batch.rows(), 0, size)), batch.file());
            queue.put(new Fetched.Rows(
                    metadataKeys.isEmpty()
                            ? rows
                            : new WithMetadata(rows, batch.file().toFile()),
                    position,
                    backlog));
        }
    }

    private static Object valueOf(String key, File file) {
        return switch (key) {
            case "file.path" -> StringData.fromString(file.getPath());
            case "file.name" -> StringData.fromString(file.getName());
            case "file.size" -> file.length();
            default -> TimestampData.fromEpochMillis(file.lastModified());
        };
    }

    private final class WithMetadata extends BatchView {
        private final GenericRowData metadata;
        private final JoinedRowData joined = new JoinedRowData();

        WithMetadata(RowBatch rows, File file) {
            super(rows);
            metadata = GenericRowData.of(
                    metadataKeys.stream().map(key -> valueOf(key, file)).toArray());
        }

        @Override
        public RowData row(int index) {
            return joined.replace(super.row(index), metadata);
        }
    }
}
