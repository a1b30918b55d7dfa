package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.sink.ResultGuard;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.run.Drafts;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.Tally;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.Validate;
import org.apache.flink.util.TimeUtils;

/** {@code REFRESH}: computes the complete answer again, and puts it in place of the windows that are final. */
public record Reconciler(Store database, Drafts drafts) {
    public static final String EVERY = "reconcile-every";

    private static final Duration SHORTEST_SCHEDULE = Duration.ofSeconds(1);

    public static Optional<Duration> scheduleOf(Map<String, String> options) {
        String text = options.get(EVERY);
        try {
            Optional<Duration> every = Optional.ofNullable(text).map(TimeUtils::parseDuration);
            Validate.isTrue(every.orElse(SHORTEST_SCHEDULE).compareTo(SHORTEST_SCHEDULE) >= 0);
            return every;
        } catch (IllegalArgumentException e) {
            String problem =
                    "'" + EVERY + "' must be a duration of a second or more, such as '1 h', not '" + text + "'.";
            throw new WeirException(ErrorCode.INVALID_OPTION, problem, e).near(EVERY);
        }
    }

    public static void checkSchedule(Draft table) {
        if (scheduleOf(table.definition().options()).isPresent()) {
            checkPossible(table, table.job().isLive());
        }
    }

    private static void checkPossible(Draft draft, boolean live) {
        JobDefinition table = draft.definition();
        if (!table.options().getOrDefault("panes", "latest").strip().equalsIgnoreCase("latest")) {
            throw impossible(table.name() + " keeps every firing as a row, which a REFRESH cannot reproduce.")
                    .withHint("Use 'panes' = 'latest'.");
        }
        if (!live) {
            return;
        }
        if (draft.job().shape().windows() == null) {
            throw impossible("REFRESH replaces final windows, and " + table.name() + " has no event-time windows.")
                    .withHint("ALTER MATERIALIZED TABLE " + table.name() + " AS SELECT … rebuilds it from its source.");
        }
        Losses.checkRepeatable(table.name(), draft.job().shape());
        if (!ResultWindows.of(draft).areKnown()) {
            throw impossible("REFRESH cannot tell which windows of " + table.name() + " are final.")
                    .withHint("Select both window_start and window_end, of a window's rows, aggregate, Top-N or join.");
        }
    }

    private static WeirException impossible(String why) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, why);
    }

    public List<String> refresh(JobInfo job) {
        LastCommit committed = database.get(connection -> LastCommit.of(connection, job.id()));
        database.get(connection -> JobRows.replacedView(connection, job.id())).ifPresent(fault -> {
            throw fault;
        });
        Extent extent = new Extent.Again(job.live() ? committed.positions() : Map.of());
        try (Draft draft = drafts.plan(JobKind.RECOMPUTATION, job.definition(), extent)) {
            checkPossible(draft, job.live());
            if (draft.job().isLive()) {
                throw impossible(job.name() + " reads a source that cannot be read again.");
            }
            if (committed.finalThrough().equals(WallTimes.NEVER)) {
                database.run(transaction -> markReconciled(transaction, job));
                return List.of(job.name() + ": no window is final yet.");
            }
            if (job.live() && !committed.coversLiveInputsOf(draft.job())) {
                throw new WeirException(ErrorCode.WRONG_STATE, job.name() + " has yet to say how far it has read.")
                        .withHint("RESUME it first.");
            }
            draft.run();
            LocalDateTime lost = ObjectUtils.max(
                    committed.keptThrough(), database.get(connection -> Losses.foundBy(connection, draft)));
            LocalDateTime partialThrough = new Losses(database, drafts).partialThrough(draft, committed, lost);
            return database.commit(transaction -> {
                draft.checkIntact(transaction);
                TableOwner owner = ResultGuard.lock(transaction, job.id(), job.name(), draft.layout());
                Merge merge = Merge.begin(transaction, owner, job.name(), draft);
                List<String> notices = new ArrayList<>();
                if (!lost.equals(WallTimes.NEVER)) {
                    notices.add(
                            Losses.describe(lost) + ", so the windows that reach back that far were left as they are.");
                }
                if (draft.job().shape().windows() != null && (job.live() || !lost.equals(WallTimes.NEVER))) {
                    ResultWindows windows = ResultWindows.of(draft);
                    var replaceable =
                            new FinalWindows(job.name(), windows, windows.finalThrough(committed), partialThrough);
                    notices.addAll(replaceFinalWindows(transaction, job, draft, committed, replaceable, merge));
                } else {
                    notices.addAll(replaceAll(transaction, job, draft, merge));
                }
                markReconciled(transaction, job);
                return notices;
            });
        }
    }

    private static List<String> replaceAll(Connection transaction, JobInfo job, Draft draft, Merge merge)
            throws SQLException {
        merge.rows("true");
        Sql.update(
                transaction,
                "UPDATE weir.job_late_rows SET reconciled_at = now() WHERE job_id = ? AND reconciled_at IS NULL",
                job.id());
        Sql.update(transaction, "DELETE FROM weir.job_rejected_rows WHERE job_id = ?", job.id());
        for (String table : List.of("weir.job_late_rows", "weir.job_rejected_rows")) {
            Sql.update(transaction, "UPDATE " + table + " SET job_id = ? WHERE job_id = ?", job.id(), draft.id());
        }
        Sql.update(transaction, """
                UPDATE weir.jobs j SET rows_in = d.rows_in, rows_too_late = j.rows_too_late + d.rows_too_late,
                  rows_rejected = d.rows_rejected, rows_written = d.rows_written, notices = d.notices, committed_at = now()
                FROM weir.jobs d WHERE j.id = ? AND d.id = ?""", job.id(), draft.id());
        return Tally.of(transaction, draft.id()).report(job.name().toString());
    }

    private static List<String> replaceFinalWindows(
            Connection transaction, JobInfo job, Draft draft, LastCommit committed, FinalWindows windows, Merge merge)
            throws SQLException {
        Merge.Changes changes = windows.replace(merge);
        Sql.update(
                transaction,
                "UPDATE weir.job_late_rows l SET reconciled_at = now() WHERE job_id = ? AND id <= ? AND reconciled_at IS NULL AND "
                        + windows.covers("l.event_time"),
                job.id(),
                committed.lastLateRow());
        // A result that only the late rows make unstorable must be on record too.
        long rejected = Sql.update(transaction, """
                INSERT INTO weir.job_rejected_rows (job_id, source, position, raw, reason)
                SELECT ?, * FROM (
                  SELECT source, position, raw, reason FROM weir.job_rejected_rows WHERE job_id = ? AND position = 'result'
                  EXCEPT SELECT source, position, raw, reason FROM weir.job_rejected_rows WHERE job_id = ?) unrecorded""", job.id(), draft.id(), job.id());
        Sql.update(
                transaction, "UPDATE weir.jobs SET rows_rejected = rows_rejected + ? WHERE id = ?", rejected, job.id());
        List<String> notices = new ArrayList<>(Tally.of(transaction, draft.id()).notices());
        notices.add(String.format(
                Locale.ROOT,
                "%s: reconciled through %s; %,d removed, %,d written.",
                job.name(),
                WallTimes.text(committed.finalThrough()),
                changes.removed(),
                changes.added()));
        return notices;
    }

    private static void markReconciled(Connection transaction, JobInfo job) throws SQLException {
        Sql.update(
                transaction,
                "UPDATE weir.jobs SET reconciled_at = now(), reconcile_error = NULL WHERE id = ?",
                job.id());
    }
}
