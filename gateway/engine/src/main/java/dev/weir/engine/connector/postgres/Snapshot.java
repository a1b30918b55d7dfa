package dev.weir.engine.connector.postgres;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Which transactions had ended at some moment: those below {@code xmax}, but for the {@code running} ones. The rows
 * that were committed between two moments are the difference of their snapshots, whatever order they were written in.
 */
record Snapshot(long xmin, long xmax, List<Long> running) {
    /** Before any transaction. */
    static final Snapshot FIRST = parse("1:1:");

    static Snapshot parse(String text) {
        String[] parts = text.split(":", -1);
        List<Long> running = parts[2].isEmpty()
                ? List.of()
                : Arrays.stream(parts[2].split(",")).map(Long::valueOf).toList();
        return new Snapshot(Long.parseLong(parts[0]), Long.parseLong(parts[1]), running);
    }

    /** As if the transactions from this one on had not begun. */
    Snapshot before(long transaction) {
        return new Snapshot(
                Math.min(xmin, transaction),
                Math.min(xmax, transaction),
                running.stream().filter(xid -> xid < transaction).toList());
    }

    /** The SQL condition for rows that were committed by then. */
    String committed() {
        return "weir_xid < " + xmax + (running.isEmpty() ? "" : " AND weir_xid NOT IN (" + list(running) + ")");
    }

    /** The SQL condition for rows that were committed by then, but not by the earlier moment. */
    String committedSince(Snapshot earlier) {
        List<Long> ended =
                earlier.running.stream().filter(xid -> !running.contains(xid)).toList();
        if (ended.isEmpty()) {
            return committed() + " AND weir_xid >= " + earlier.xmax;
        }
        // The index is searched once for a range, but once for each member of a list, so the list is hidden from it.
        return committed() + " AND (weir_xid >= " + earlier.xmax + " OR weir_xid BETWEEN " + ended.get(0) + " AND "
                + ended.get(ended.size() - 1) + " AND weir_xid + 0 IN (" + list(ended) + "))";
    }

    private static String list(List<Long> xids) {
        return xids.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    /** As PostgreSQL spells it. */
    @Override
    public String toString() {
        return xmin + ":" + xmax + ":" + list(running);
    }
}
