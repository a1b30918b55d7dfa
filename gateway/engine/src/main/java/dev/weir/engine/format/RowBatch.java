package dev.weir.engine.format;

import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Input rows in their original order, decoded by one thread and then read by another. */
public interface RowBatch {
    int size();

    /** Why the row could not be read, naming the column and the value; null for a good row. */
    @Nullable
    String problem(int index);

    /** The wanted columns of a good row. The object is valid until the next call; values taken from it stay valid. */
    RowData row(int index);

    /** Where the row is, for people: a file and line, or a partition and offset. */
    String position(int index);

    /** The row as it was written, if it came as text. */
    default String raw(int index) {
        return wholeRow(index);
    }

    /** Every declared column, as a JSON object. */
    String wholeRow(int index);

    /** What the row does, in a stream of changes. */
    default RowKind kind(int index) {
        return RowKind.INSERT;
    }

    /** How many rows this is to a user, for whom the two halves of an update are one. */
    default int count() {
        return size();
    }

    /** Names the wanted columns for which a JSON row has no key, and their near matches, to explain a NULL; or is empty. */
    default String absentFields(int index) {
        return "";
    }
}
