package dev.weir.engine.connector.file;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamRead;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Finds the place in a followed folder that Flink's own reader had got to. */
public final class InheritedFiles {
    public static final long WHOLE = Long.MAX_VALUE;

    private InheritedFiles() {}

    /**
     * Empty if it had stopped in the middle of a record.
     *
     * @param rowsSent by file: how many rows it had sent on, or {@link #WHOLE}
     */
    public static Optional<ReadPosition> position(StreamRead read, SortedMap<Path, Long> rowsSent)
            throws IOException, InterruptedException {
        Decoder format = FolderColumns.withoutColumns(read.stream());
        List<FileMark> marks = new ArrayList<>();
        boolean anyGone = false;
        for (Map.Entry<Path, Long> file : rowsSent.entrySet()) {
            if (Files.notExists(file.getKey())) {
                anyGone = true;
                continue;
            }
            FileMark mark = advanced(FileMark.of(file.getKey(), marks.size() + 2L), format, file.getValue());
            if (mark == null) {
                return Optional.empty();
            }
            marks.add(mark);
        }
        return Optional.of(
                ReadPosition.inherited(StateText.write(new FolderLog.Position(marks, anyGone ? 1 : 0, false))));
    }

    private static @Nullable FileMark advanced(FileMark start, Decoder format, long rowsSent)
            throws InterruptedException {
        FileMark mark = start;
        long left = rowsSent;
        try (FileBatches batches = new FileBatches(format, List.of(start.rest(null, false)))) {
            for (FileBatch batch = batches.take(); batch != null; batch = batches.take()) {
                RowBatch rows = format.rowsOf(batch.rows());
                if (left < rows.size()) {
                    int next = (int) left;
                    int record = recordOf(rows, next);
                    return next > 0 && recordOf(rows, next - 1) == record
                            ? null
                            : start.at(batch.firstRow() + record, null, false);
                }
                left -= rows.size();
                mark = start.at(batch.after().rows(), batch.end(), batch.endsFile());
            }
        }
        return mark;
    }

    private static int recordOf(RowBatch rows, int index) {
        return rows instanceof MessageBatch changes ? changes.message(index) : index;
    }
}
