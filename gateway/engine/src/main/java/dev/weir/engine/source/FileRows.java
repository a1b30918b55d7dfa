package dev.weir.engine.source;

import dev.weir.engine.file.FileBatch;
import dev.weir.engine.format.RowBatch;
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

/** The first rows of a file's batch, followed by the file's metadata columns. */
final class FileRows extends WrappedBatch {
    static final Map<String, DataType> METADATA = Map.of(
            "file.path", DataTypes.STRING().notNull(),
            "file.name", DataTypes.STRING().notNull(),
            "file.size", DataTypes.BIGINT().notNull(),
            "file.modification-time", DataTypes.TIMESTAMP_LTZ(3).notNull());

    private final int size;
    private final GenericRowData metadata;
    private final JoinedRowData joined = new JoinedRowData();

    private FileRows(RowBatch rows, File file, int size, List<String> keys) {
        super(rows);
        this.size = size;
        metadata =
                GenericRowData.of(keys.stream().map(key -> valueOf(key, file)).toArray());
    }

    /** Hands over a batch's notices and its first {@code size} rows. */
    static void deliver(
            FeedContext context, Inbox.Lane lane, FileBatch batch, int size, Supplier<String> position, long ordinal)
            throws InterruptedException {
        for (String notice : batch.notices()) {
            lane.put(new Delivery.Notice(notice));
        }
        List<String> keys = context.read().metadata();
        RowBatch all = new FolderColumns(context.read()).addTo(batch.rows(), batch.file());
        RowBatch rows = keys.isEmpty() && size == all.size()
                ? all
                : new FileRows(all, batch.file().toFile(), size, keys);
        lane.put(size == 0 ? new Delivery.Moved(position) : new Delivery.Rows(rows, position, ordinal, false));
    }

    private static Object valueOf(String key, File file) {
        return switch (key) {
            case "file.path" -> StringData.fromString(file.getPath());
            case "file.name" -> StringData.fromString(file.getName());
            case "file.size" -> file.length();
            default -> TimestampData.fromEpochMillis(file.lastModified());
        };
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public RowData row(int index) {
        return joined.replace(super.row(index), metadata);
    }
}
