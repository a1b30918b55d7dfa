package dev.weir.engine.format;

import java.util.List;

/**
 * Consecutive records of one file, perhaps none.
 *
 * @param end the place after them
 * @param endsFile true for exactly one batch of each file
 * @param leavesText whether what has been read of the file goes on after them
 * @param estimatedBytes how much of the heap they take
 * @param notices sentences for the user about the file
 */
public record FileRows(
        RowBatch rows, Cut end, boolean endsFile, boolean leavesText, long estimatedBytes, List<String> notices) {}
