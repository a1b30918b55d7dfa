package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.ResultShape;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;

/** Replaces those windows of a live table that its job will never write again, and whose rows the source still has. */
final class FinalWindows {
    private final TableName table;
    private final WindowBounds bounds;
    private final String finalThrough;
    private final LocalDateTime partialThrough;

    /**
     * @param partialThrough see {@link Losses#partialThrough}
     */
    FinalWindows(TableName table, WindowBounds bounds, LocalDateTime finalThrough, LocalDateTime partialThrough) {
        this.table = table;
        this.bounds = bounds;
        this.finalThrough = WallTimes.sql(finalThrough);
        this.partialThrough = partialThrough;
    }

    static void checkPossible(TableName table, ResultShape shape) {
        ResultShape.Windows windows = shape.windows();
        if (windows == null) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "REFRESH replaces final windows, and " + table + " has no event-time windows.")
                    .withHint("ALTER MATERIALIZED TABLE " + table + " AS SELECT … rebuilds it from its source.");
        }
        Losses.checkRepeatable(table, shape);
        if (!WindowBounds.areKnown(windows)) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED, "REFRESH cannot tell which windows of " + table + " are final.")
                    .withHint("Select both window_start and window_end.");
        }
    }

    /** @param merge from the complete answer up to the moment at which {@code finalThrough} was committed */
    Merge.Changes replace(Merge merge) throws SQLException {
        if (!bounds.windows().sessions()) {
            return merge.windows("NOT " + isReplaceable("w"), isReplaceable("t"));
        }
        // The job knows nothing of a session that late rows have lengthened, and would start another inside it. So
        // such a session waits until no row that touches it can be accepted.
        String known = "EXISTS (SELECT FROM %s t WHERE %s AND %s = %s)"
                .formatted(table.sql(), bounds.sameGroup("t", "w"), bounds.end("t"), bounds.end("w"));
        String waits = "%s + %s >= %s AND NOT %s".formatted(bounds.end("w"), bounds.span(), finalThrough, known);
        return merge.sessions(bounds, List.of("NOT " + isReplaceable("w"), waits), isReplaceable("t"));
    }

    /** After {@link #replace}: whether every window that a row of this time missed has been replaced. */
    String covers(String time) {
        String whole = time + " >= " + WallTimes.sql(bounds.endOfLast(partialThrough));
        return bounds.windows().sessions()
                ? whole
                        + " AND NOT coalesce((SELECT range_agg(tsrange(%s, %s)) FROM %s u) @> %s, false)"
                                .formatted(bounds.start("u"), bounds.end("u"), Merge.LEFT_OUT.sql(), time)
                : whole;
    }

    private String isReplaceable(String alias) {
        return "(%s %s %s AND %s > %s)"
                .formatted(
                        bounds.end(alias),
                        bounds.windows().sessions() ? "<" : "<=",
                        finalThrough,
                        bounds.start(alias),
                        WallTimes.sql(partialThrough));
    }
}
