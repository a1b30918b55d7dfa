package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.time.Watermarks;
import dev.weir.server.job.storage.JobInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The windows of a table that its sources can no longer give whole, which a rebuild keeps as they are. If it can't, it
 * is refused.
 */
final class History {
    /**
     * What the sources have lost.
     *
     * @param through the highest event time of a row that is gone
     * @param partialThrough see {@link Losses#partialThrough}
     * @param lastEnd where the last of those windows ends
     */
    record Loss(LocalDateTime through, LocalDateTime partialThrough, LocalDateTime lastEnd) {
        static final Loss NONE = new Loss(WallTimes.NEVER, WallTimes.NEVER, WallTimes.NEVER);
    }

    private final TableName table;
    private final Loss loss;
    private final @Nullable WindowBounds bounds;

    /** The old job wrote the windows that end by this time. Later ones died with its state, and are computed anew. */
    private final LocalDateTime writtenThrough;

    private History(TableName table, Loss loss, @Nullable WindowBounds bounds, LocalDateTime writtenThrough) {
        this.table = table;
        this.loss = loss;
        this.bounds = bounds;
        this.writtenThrough = writtenThrough;
    }

    /** @param bounds of the new query, if its columns tell them */
    static History of(
            TableOwner owner,
            JobInfo old,
            Committed committed,
            Outline before,
            Outline after,
            @Nullable WindowBounds bounds,
            Loss loss)
            throws SQLException {
        History none = new History(old.name(), Loss.NONE, null, WallTimes.NEVER);
        if (loss.equals(Loss.NONE)) {
            return none;
        }
        boolean hasState = old.live() && !old.state().equals(JobInfo.FAILED);
        String partial = before.start() + " <= " + WallTimes.sql(loss.partialThrough());
        if (bounds == null
                || !before.hasKeyOf(after)
                || !before.hasWindowsOf(after)
                || anyRow(owner, old, partial + " AND NOT " + bounds.isOnGrid(before.start()))) {
            LocalDateTime lastEnd =
                    WallTimes.of(old.definition(), old.timeKind()).after(loss.through(), before.size());
            if (anyRow(owner, old, partial)
                    || (hasState && before.placesRows() && lastEnd.isAfter(committed.finalThrough()))) {
                throw cannotKeep(old, loss, before, after);
            }
            return none;
        }
        boolean allFinal = before.sessions()
                ? loss.lastEnd().isBefore(bounds.finalThrough(committed))
                : !loss.lastEnd().isAfter(bounds.finalThrough(committed));
        if (allFinal || committed.finalThrough().equals(WallTimes.ALWAYS)) {
            return new History(old.name(), loss, bounds, WallTimes.ALWAYS);
        }
        if (hasState) {
            throw stillOpen(old, loss, bounds.windows().trails());
        }
        LocalDateTime lastWritten = time(owner, old, "max(" + before.end() + ")");
        return new History(old.name(), loss, bounds, WallTimes.min(committed.watermark(), lastWritten));
    }

    /** The value of an aggregate over the rows {@code t} of the job's table; NEVER if it has none. */
    static LocalDateTime time(TableOwner owner, JobInfo job, String aggregate) throws SQLException {
        String millis = "SELECT coalesce(extract(epoch FROM %s) * 1000, %s) FROM %s t";
        long time = owner.evaluate(
                millis.formatted(aggregate, Watermarks.NONE, job.name().sql()));
        return time == Watermarks.NONE ? WallTimes.NEVER : new WallTimes(ZoneOffset.UTC).of(time);
    }

    private static boolean anyRow(TableOwner owner, JobInfo job, String condition) throws SQLException {
        return owner.evaluate("SELECT 1 FROM " + job.name().sql() + " t WHERE " + condition + " LIMIT 1") == 1;
    }

    /** Windows that end by this time must be final in the new job, or a late row would replace one with itself. */
    LocalDateTime keptThrough() {
        return WallTimes.min(loss.lastEnd(), writtenThrough);
    }

    /** Which rows are kept, or null if none is. A column that was just added is NULL. */
    @Nullable
    String kept(String alias) {
        return bounds == null
                ? null
                : "(%s <= %s AND %s <= %s IS NOT FALSE)"
                        .formatted(
                                bounds.start(alias),
                                WallTimes.sql(loss.partialThrough()),
                                bounds.end(alias),
                                WallTimes.sql(writtenThrough));
    }

    void replaceTheRest(Merge merge) throws SQLException {
        String kept = kept("w");
        if (bounds == null || kept == null) {
            merge.rows("true");
        } else if (bounds.windows().sessions()) {
            merge.sessions(bounds, List.of(kept), "NOT " + kept("t"));
        } else {
            merge.windows(kept, "NOT " + kept("t"));
        }
    }

    /**
     * Kept windows still lack the rows that the old job set aside, so those stay on record. So does the loss, which the
     * new job's own counts will not show.
     *
     * @param lastLateRow the last of the new job's late rows that the old one may have listed too
     */
    void passOn(Connection transaction, long oldJob, long newJob, long lastLateRow) throws SQLException {
        if (bounds == null) {
            return;
        }
        String early = "event_time < " + WallTimes.sql(keptThrough());
        Sql.update(transaction, """
                DELETE FROM weir.job_late_rows WHERE job_id = ? AND id <= ? AND (source, data) IN (
                  SELECT source, data FROM weir.job_late_rows WHERE job_id = ? AND %s)""".formatted(early), newJob, lastLateRow, oldJob);
        Sql.update(
                transaction, "UPDATE weir.job_late_rows SET job_id = ? WHERE job_id = ? AND " + early, newJob, oldJob);
        Sql.update(transaction, """
                UPDATE weir.job_rejected_rows o SET job_id = ? WHERE job_id = ? AND NOT EXISTS (
                  SELECT FROM weir.job_rejected_rows n
                  WHERE (n.job_id, n.source, n.position, n.raw) = (?, o.source, o.position, o.raw))""", newJob, oldJob, newJob);
        Sql.update(transaction, """
                UPDATE weir.jobs j SET kept_through = ?,
                  rows_too_late = (SELECT count(*) FROM weir.job_late_rows WHERE job_id = j.id),
                  rows_rejected = (SELECT count(*) FROM weir.job_rejected_rows WHERE job_id = j.id)
                WHERE id = ?""", loss.through(), newJob);
    }

    List<String> notices(TableOwner owner, List<String> newColumns) throws SQLException {
        String kept = kept("t");
        if (kept == null) {
            return List.of();
        }
        long rows = owner.evaluate("SELECT count(*) FROM " + table.sql() + " t WHERE " + kept);
        String notice = "%s, so the windows that reach back that far were kept as they are: %s %s%s."
                .formatted(
                        Losses.describe(loss.through()),
                        rows,
                        rows == 1 ? "row" : "rows",
                        newColumns.isEmpty() ? "" : ", with NULL in " + String.join(", ", newColumns));
        return writtenThrough.equals(WallTimes.ALWAYS)
                ? List.of(notice)
                : List.of(
                        notice,
                        "Those that the failed job had not yet written hold only the rows that the source still has.");
    }

    private static WeirException cannotKeep(JobInfo old, Loss loss, Outline before, Outline after) {
        String why = before.hasKeyOf(after) ? "its windows would change" : "its key would change";
        return wouldLose(old, loss, before.placesRows() ? why : "its rows do not name their windows")
                .withHint(startAnew(old));
    }

    private static WeirException stillOpen(JobInfo old, Loss loss, long trails) {
        if (!WallTimes.isFinite(loss.lastEnd())) {
            return wouldLose(old, loss, "any window of the new query may depend on those rows")
                    .withHint(startAnew(old));
        }
        return wouldLose(old, loss, "some of them are in a window that is not final yet")
                .withHint("Try again once final_through in weir.status has passed "
                        + WallTimes.text(loss.lastEnd().plus(trails, ChronoUnit.MILLIS))
                        + ". If the source never keeps a window's rows for that long, create a second table instead.");
    }

    private static WeirException wouldLose(JobInfo old, Loss loss, String why) {
        return new WeirException(
                        ErrorCode.WRONG_STATE, "Rebuilding " + old.name() + " would lose history, because " + why + ".")
                .withDetail(Losses.describe(loss.through()) + ".");
    }

    private static String startAnew(JobInfo old) {
        return "Create a second materialized table for the new query. To give up the history, DROP MATERIALIZED TABLE "
                + old.name() + " and create it again.";
    }
}
