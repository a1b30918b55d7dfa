package dev.weir.engine.connector.file;

import dev.weir.engine.format.Cut;
import dev.weir.engine.format.RowBatch;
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
    /** The position once {@code count} of these rows have been read. */
    public FilePosition after(int count) {
        return new FilePosition(file.toString(), firstRow + count);
    }

    /** Without a first row that is none of the file's own, and so does not count among them. */
    public FileBatch withoutFirst() {
        return new FileBatch(file, firstRow, new LaterRows(rows, 1), endsFile, end, leavesText, notices);
    }

    public FilePosition after() {
        return after(rows.size());
    }
}
