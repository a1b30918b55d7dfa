package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.time.Watermarks;
import dev.weir.server.job.storage.JobInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a table that its sources can no longer give whole, which a rebuild keeps as they are. If it can't, it
 * is refused.
 */
final class History {
    /** Who may see a row that was set aside depends on the inputs that it came from, which the new job may not read. */
    private static final String KEEP_INPUTS = """
            WITH kept AS (SELECT source FROM weir.job_late_rows WHERE job_id = ? UNION
              SELECT CASE WHEN position IN ('result', '') THEN '' ELSE source END FROM weir.job_rejected_rows WHERE job_id = ?)
            INSERT INTO weir.job_inputs (job_id, source, relation, in_results)
            SELECT ?, source, relation, in_results AND '' IN (TABLE kept) FROM weir.job_inputs
            WHERE job_id = ? AND (source IN (TABLE kept) OR '' IN (TABLE kept)) ON CONFLICT DO NOTHING""";

    private final JobInfo old;
    private final Loss loss;

    /** Null if none is kept. */
    private final @Nullable ResultWindows windows;

    /** The old job wrote the windows that end by this time. Later ones died with its state, and are computed anew. */
    private final LocalDateTime writtenThrough;

    /** Whether those later ones had rows that are gone. */
    private final boolean lacksRows;

    /** @param owner of the old job's table, which is locked */
    History(TableOwner owner, JobInfo old, LastCommit committed, ResultWindows before, ResultWindows after, Loss loss)
            throws SQLException {
        this.old = old;
        this.loss = loss;
        boolean failed = old.live() && old.state().equals(JobInfo.FAILED);
        boolean hasState = old.live() && !failed;
        String partial = before.start("t") + " <= " + WallTimes.sql(loss.partialThrough());
        String obstacle = loss.equals(Loss.NONE) ? null : obstacle(owner, before, after, partial);
        if (loss.equals(Loss.NONE) || obstacle != null) {
            LocalDateTime lastEnd =
                    WallTimes.of(old.definition(), old.timeKind()).after(loss.through(), before.size());
            boolean open = lastEnd.isAfter(committed.finalThrough());
            if (obstacle != null && (anyRow(owner, partial) || (hasState && before.placeRows() && open))) {
                throw wouldLose(obstacle);
            }
            windows = null;
            writtenThrough = WallTimes.NEVER;
            lacksRows = failed && open;
            return;
        }
        LocalDateTime finalThrough = after.finalThrough(committed);
        boolean allFinal = finalThrough.equals(WallTimes.ALWAYS)
                || (after.sessions()
                        ? loss.lastEnd().isBefore(finalThrough)
                        : !loss.lastEnd().isAfter(finalThrough));
        if (!allFinal && hasState) {
            throw stillOpen(after.trails());
        }
        windows = after;
        writtenThrough = allFinal
                ? WallTimes.ALWAYS
                : ObjectUtils.min(committed.watermark(), time(owner, old, "max(" + before.end("t") + ")"));
        lacksRows = loss.lastEnd().isAfter(writtenThrough);
    }

    /** Why the old rows can't stand among the new, or null if they can. */
    private @Nullable String obstacle(TableOwner owner, ResultWindows before, ResultWindows after, String partial)
            throws SQLException {
        if (!before.placeRows()) {
            return "its rows do not name their windows";
        }
        if (!before.haveKeyOf(after)) {
            return "its key would change";
        }
        if (before.haveShapeOf(after) && !(after.areKnown() && before.placeRowsAs(after))) {
            return "its rows would not name their windows by the same columns";
        }
        return before.haveShapeOf(after) && !anyRow(owner, partial + " AND NOT " + after.isOnGrid("t"))
                ? null
                : "its windows would change";
    }

    /** The value of an aggregate over the rows {@code t} of the job's table; NEVER if it has none. */
    static LocalDateTime time(TableOwner owner, JobInfo job, String aggregate) throws SQLException {
        String millis = "SELECT coalesce(extract(epoch FROM %s) * 1000, %s) FROM %s t";
        long time = owner.evaluate(
                millis.formatted(aggregate, Watermarks.NONE, job.name().sql()));
        return time == Watermarks.NONE ? WallTimes.NEVER : new WallTimes(ZoneOffset.UTC).of(time);
    }

    private boolean anyRow(TableOwner owner, String condition) throws SQLException {
        return owner.evaluate("SELECT 1 FROM " + old.name().sql() + " t WHERE " + condition + " LIMIT 1") == 1;
    }

    /** Windows that end by this time must be final in the new job, or a late row would replace one with itself. */
    LocalDateTime keptThrough() {
        return ObjectUtils.min(loss.lastEnd(), writtenThrough);
    }

    /** Which rows are kept, or null if none is. A column that was just added is NULL. */
    @Nullable
    String kept(String alias) {
        return windows == null
                ? null
                : "(%s <= %s AND %s <= %s IS NOT FALSE)"
                        .formatted(
                                windows.start(alias),
                                WallTimes.sql(loss.partialThrough()),
                                windows.end(alias),
                                WallTimes.sql(writtenThrough));
    }

    void replaceTheRest(Merge merge) throws SQLException {
        if (windows == null) {
            merge.rows("true");
        } else {
            merge.windows(windows, alias -> "NOT " + kept(alias), "false");
        }
    }

    /**
     * Kept windows still lack the rows that the old job set aside, so those stay on record. So does the loss, which the
     * new job's own counts will not show.
     *
     * @param lastLateRow the last of the new job's late rows that the old one may have listed too
     */
    void passOn(Connection transaction, long newJob, long lastLateRow) throws SQLException {
        if (windows != null) {
            String early = "event_time < " + WallTimes.sql(keptThrough());
            Sql.update(transaction, """
                    DELETE FROM weir.job_late_rows WHERE job_id = ? AND id <= ? AND (source, data) IN (
                      SELECT source, data FROM weir.job_late_rows WHERE job_id = ? AND %s)""".formatted(early), newJob, lastLateRow, old.id());
            Sql.update(
                    transaction,
                    "UPDATE weir.job_late_rows SET job_id = ? WHERE job_id = ? AND " + early,
                    newJob,
                    old.id());
            Sql.update(transaction, """
                    UPDATE weir.job_rejected_rows o SET job_id = ? WHERE job_id = ? AND NOT EXISTS (
                      SELECT FROM weir.job_rejected_rows n
                      WHERE (n.job_id, n.source, n.position, n.raw) = (?, o.source, o.position, o.raw))""", newJob, old.id(), newJob);
            Sql.update(transaction, KEEP_INPUTS, newJob, newJob, newJob, old.id());
            Sql.update(transaction, "UPDATE weir.jobs SET kept_through = ? WHERE id = ?", loss.through(), newJob);
        }
        if (lacksRows) {
            Sql.update(
                    transaction,
                    "INSERT INTO weir.job_rejected_rows (job_id, source, position, raw, reason) VALUES (?, ?, ?, '', ?)",
                    newJob,
                    old.name().toString(),
                    "rows up to " + WallTimes.text(loss.through()),
                    "The job failed before it had written all the windows of these rows, and the source no longer has them.");
        }
        if (windows != null || lacksRows) {
            Sql.update(transaction, """
                    UPDATE weir.jobs j SET rows_too_late = (SELECT count(*) FROM weir.job_late_rows WHERE job_id = j.id),
                      rows_rejected = (SELECT count(*) FROM weir.job_rejected_rows WHERE job_id = j.id)
                    WHERE id = ?""", newJob);
        }
    }

    List<String> notices(TableOwner owner, List<String> newColumns) throws SQLException {
        List<String> notices = new ArrayList<>();
        if (windows != null) {
            long rows = owner.evaluate("SELECT count(*) FROM " + old.name().sql() + " t WHERE " + kept("t"));
            notices.add("%s, so the windows that reach back that far were kept as they are: %s %s%s."
                    .formatted(
                            Losses.describe(loss.through()),
                            rows,
                            rows == 1 ? "row" : "rows",
                            newColumns.isEmpty() ? "" : ", with NULL in " + String.join(", ", newColumns)));
        }
        if (lacksRows) {
            notices.add(
                    "The windows that the failed job had not yet written lack the rows that are gone; see weir.rejected_rows.");
        }
        return notices;
    }

    private WeirException stillOpen(long trails) {
        if (!WallTimes.isFinite(loss.lastEnd())) {
            return wouldLose("any window of the new query may depend on those rows");
        }
        return wouldLose("a window that has lost rows is not final yet")
                .withHint("Try again once final_through in weir.status has passed "
                        + WallTimes.text(loss.lastEnd().plus(trails, ChronoUnit.MILLIS))
                        + ". If the source never keeps a window's rows for that long, create a second table instead.");
    }

    private WeirException wouldLose(String why) {
        return new WeirException(
                        ErrorCode.WRONG_STATE, "Rebuilding " + old.name() + " would lose history, because " + why + ".")
                .withDetail(Losses.describe(loss.through()) + ".")
                .withHint(
                        "Create a second materialized table for the new query. To give up the history, DROP MATERIALIZED TABLE "
                                + old.name() + " and create it again.");
    }
}
