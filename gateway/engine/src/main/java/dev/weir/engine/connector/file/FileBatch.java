package dev.weir.engine.connector.file;

import dev.weir.engine.format.Cut;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.BatchView;
import java.nio.file.Path;
import java.util.List;

/**
 * Consecutive rows of one file, perhaps none.
 *
 * @param firstRow how many rows of the file come before these
 * @param endsFile true for exactly one batch of each file
 * @param end the place after these rows
 * @param leavesText at the end of a file: whether it has the start of one more row
 * @param notices sentences for the user
 */
public record FileBatch(
        Path file, long firstRow, RowBatch rows, boolean endsFile, Cut end, boolean leavesText, List<String> notices) {

    /** Without a first row that is none of the file's own, and so does not count among them. */
    public FileBatch withoutFirst() {
        return new FileBatch(file, firstRow, BatchView.of(rows, 1, rows.size()), endsFile, end, leavesText, notices);
    }

    /** The position once these rows have been read. */
    public FilePosition after() {
        return new FilePosition(file.toString(), firstRow + rows.size());
    }
}
