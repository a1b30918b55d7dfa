package dev.weir.engine.connector.postgres;

import dev.weir.engine.reader.StateText;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How far a stored stream has been read. The view {@code weir.stream_progress} reads {@code through}.
 *
 * <p>Rows are numbered as they are written, but they commit in another order, so a number won't do. Say that
 * transaction 100 writes row 1 and stays open, while 101 writes row 2 and commits. A reader that remembered "through row
 * 2" would never see row 1. This remembers the snapshot {@code 100:102:100} instead, which means every transaction
 * below 102 but for 100. Each row holds its transaction's id. If the next snapshot is {@code 103:103:}, the next pass
 * reads the rows of 100 and 102. A checkpoint may fall in the middle of that pass, and then holds both snapshots and
 * the last row that was read.
 *
 * <p>The first pass, over the rows that were already there, goes in the order in which they lie on disk, since it is
 * long and its order decides nothing. Later passes go in the order written.
 *
 * @param relation the table's oid
 * @param through the snapshot whose rows have all been read
 * @param toward the snapshot at which the pass under way will end, if there is one
 * @param cursor the last row read of that pass: its number, or in the first pass its block and slot
 * @param file in the first pass, the table's file, which changes when its rows are moved
 * @param lastPass the latest pass but the first that found any rows
 */
record StreamPosition(
        long relation,
        String through,
        @Nullable String toward,
        long cursor,
        long file,
        @Nullable Pass lastPass) {
    private static final int SLOT_BITS = 16;

    /**
     * What the rows of one pass have in common. If a failover has spared them, it has spared all that came before.
     *
     * @param since the snapshot at which it began
     * @param lastTime in microseconds. Rows that have taken over the transaction ids of lost ones were written later.
     */
    record Pass(String since, long rows, long firstRow, long lastTransaction, long lastTime) {
        static final List<String> AGGREGATES = List.of(
                "count(*)", "min(weir_row)", "max(weir_xid)", "(extract(epoch FROM max(weir_time)) * 1000000)::bigint");

        static Pass of(String since, long[] aggregates) {
            return new Pass(since, aggregates[0], aggregates[1], aggregates[2], aggregates[3]);
        }
    }

    static StreamPosition start(long relation) {
        return new StreamPosition(relation, Snapshot.FIRST.toString(), null, 0, 0, null);
    }

    boolean inFirstPass() {
        return through.equals(Snapshot.FIRST.toString());
    }

    StreamPosition begin(Snapshot end, long tableFile) {
        return new StreamPosition(relation, through, end.toString(), 0, tableFile, lastPass);
    }

    /**
     * Ends the pass under way at the last transaction that wrote any of its rows. A standby may never have heard of
     * later ones, and once promoted would give their ids to new rows.
     */
    StreamPosition narrowedTo(Pass pass) {
        long end = Math.max(Snapshot.parse(through).xmax(), pass.lastTransaction() + 1);
        String narrower =
                Snapshot.parse(Objects.requireNonNull(toward)).before(end).toString();
        return new StreamPosition(relation, through, narrower, cursor, file, pass);
    }

    /** The SQL condition for the rows of its last pass. */
    String rowsOf(Pass pass) {
        return Snapshot.parse(Objects.requireNonNullElse(toward, through)).committedSince(Snapshot.parse(pass.since()))
                + " AND extract(epoch FROM weir_time) * 1000000 <= " + pass.lastTime();
    }

    StreamPosition at(long row) {
        return new StreamPosition(relation, through, toward, row, file, lastPass);
    }

    StreamPosition finish() {
        return toward == null ? this : new StreamPosition(relation, toward, null, 0, 0, lastPass);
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

    String toJson() {
        return StateText.write(this);
    }
}
