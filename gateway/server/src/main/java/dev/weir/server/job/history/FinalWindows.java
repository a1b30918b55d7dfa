package dev.weir.server.job.history;

import dev.weir.engine.postgres.TableName;
import java.sql.SQLException;
import java.time.LocalDateTime;

/**
 * Replaces those windows of a live table that its job will never write again, and whose rows the source still has.
 *
 * @param partialThrough see {@link Loss}
 */
record FinalWindows(TableName table, ResultWindows windows, LocalDateTime finalThrough, LocalDateTime partialThrough) {
    /** @param merge from the complete answer up to the moment at which {@code finalThrough} was committed */
    Merge.Changes replace(Merge merge) throws SQLException {

        // The job knows nothing of a session that late rows have lengthened, and would start another inside it. So
        // such a session waits until no row that touches it can be accepted.
        String known = "EXISTS (SELECT FROM %s t WHERE %s AND %s = %s)"
                .formatted(table.sql(), windows.sameGroup("t", "w"), windows.end("t"), windows.end("w"));
        String waits = "%s + %s >= %s AND NOT %s"
                .formatted(windows.end("w"), windows.span(), WallTimes.sql(finalThrough), known);
        return merge.windows(windows, this::isReplaceable, waits);
    }

    /** After {@link #replace}: whether every window that a row of this time missed has been replaced. */
    String covers(String time) {
        String whole = time + " >= " + WallTimes.sql(windows.endOfLast(partialThrough));
        return windows.sessions()
                ? whole
                        + " AND NOT coalesce((SELECT range_agg(tsrange(%s, %s)) FROM %s u) @> %s, false)"
                                .formatted(windows.start("u"), windows.end("u"), Merge.LEFT_OUT.sql(), time)
                : whole;
    }

    private String isReplaceable(String alias) {
        return "(%s %s %s AND %s > %s)"
                .formatted(
                        windows.end(alias),
                        windows.sessions() ? "<" : "<=",
                        WallTimes.sql(finalThrough),
                        windows.start(alias),
                        WallTimes.sql(partialThrough));
    }
}
