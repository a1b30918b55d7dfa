package dev.weir.engine.stored;

import dev.weir.engine.source.StateText;
import org.jspecify.annotations.Nullable;

/**
 * How far a stored stream has been read. The view {@code weir.stream_progress} reads {@code through}.
 *
 * <p>The first pass, over the rows that were already there, goes in the order in which they lie on disk, since it is
 * long and its order decides nothing. Later passes go in the order written.
 *
 * @param relation the table's oid
 * @param through the snapshot whose rows have all been read
 * @param toward the snapshot at which the pass under way will end, if there is one
 * @param cursor the last row read of that pass: its number, or in the first pass its block and slot
 * @param file in the first pass, the table's file, which changes when its rows are moved
 */
record StreamPosition(
        long relation, String through, @Nullable String toward, long cursor, long file) {
    private static final int SLOT_BITS = 16;

    static StreamPosition start(long relation) {
        return new StreamPosition(relation, Snapshot.FIRST.toString(), null, 0, 0);
    }

    boolean inFirstPass() {
        return through.equals(Snapshot.FIRST.toString());
    }

    StreamPosition begin(Snapshot end, long tableFile) {
        return new StreamPosition(relation, through, end.toString(), 0, tableFile);
    }

    StreamPosition at(long row) {
        return new StreamPosition(relation, through, toward, row, file);
    }

    StreamPosition finish() {
        return toward == null ? this : new StreamPosition(relation, toward, null, 0, 0);
    }

    /** The SQL condition for the rows that the pass under way has yet to read. */
    String unread() {
        // Each comparison that every row of a backlog passes slows its scan.
        return toward != null && inFirstPass() && cursor == 0
                ? Snapshot.parse(toward).committed()
                : pass(">");
    }

    /** The SQL condition for every row that has been read. */
    String read() {
        return "(" + Snapshot.parse(through).committed() + " OR " + pass("<=") + ")";
    }

    private String pass(String comparison) {
        if (toward == null) {
            return "false";
        }
        String place =
                inFirstPass() ? "ctid " + comparison + " " + tid(cursor) : "weir_row " + comparison + " " + cursor;
        return Snapshot.parse(toward).committedSince(Snapshot.parse(through)) + " AND " + place;
    }

    /** A block and slot as an SQL literal. */
    static String tid(long place) {
        return "'(" + (place >>> SLOT_BITS) + "," + (place & 0xFFFF) + ")'";
    }

    String spell() {
        return StateText.write(this);
    }
}
