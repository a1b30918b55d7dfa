package dev.weir.server.job.history;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.engine.sink.ResultGuard;
import dev.weir.planner.ResultShape;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.history.History.Loss;
import dev.weir.server.job.run.Drafts;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.run.Flusher;
import dev.weir.server.job.run.JobCleaner;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.ResultTables;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER MATERIALIZED TABLE … AS}. The table serves readers, and its job goes on, until a new job has caught up.
 * One transaction then gives the table that job's columns and rows, but for its {@link History}.
 */
public final class Rebuilder {
    /** A stream or table that the old job scans. */
    private record Source(String name, @Nullable TableName table, Map<String, String> options, boolean readAgain) {}

    private final Store database;
    private final Drafts drafts;

    private final Flusher flusher;
    private final Losses losses;
    private final JobCleaner cleaner;

    public Rebuilder(Store database, Drafts drafts, Flusher flusher, Losses losses, JobCleaner cleaner) {

        this.database = database;
        this.drafts = drafts;

        this.flusher = flusher;
        this.losses = losses;
        this.cleaner = cleaner;
    }

    public List<String> rebuild(JobInfo old, JobDefinition table) {
        Extent extent = new Extent.AsDeclared(committedBy(old).positions());
        try (Draft draft = drafts.plan(JobKind.TABLE, table, extent)) {
            if (old.live()) {
                Losses.checkRepeatable(old.name(), draft.job().shape());
            }
            Reconciler.checkSchedule(draft);
            draft.run();
            catchUp(draft);
            List<Source> sources = database.get(connection -> sourcesOf(connection, old, draft));
            // Only now, so that rows which went while the new job was reading count as lost too.
            LocalDateTime lost = lostThrough(old, draft, sources);
            boolean sameSources = sources.stream().allMatch(Source::readAgain);
            boolean counted = sameSources && (!old.live() || committedBy(old).coversLiveInputsOf(draft.job()));
            if ((old.live() || draft.job().isLive()) && !counted) {
                lost = WallTimes.max(
                        lost, database.commit(transaction -> leftBehind(transaction, old, draft, sources)));
            }
            Loss loss = lossOf(old, draft, lost);
            boolean unread = !loss.equals(Loss.NONE) && !catchUpForKeptWindows(old, draft, loss);
            List<String> notices = new ArrayList<>();
            List<String> report = draft.publish(transaction -> {
                // The old job commits no more, so that readers see nothing go back once the new one has caught up.
                JobRows.lock(transaction, old.id());
                if (ResultTables.isInPlace(transaction, old)) {
                    notices.addAll(takeOver(transaction, old.id(), draft, loss, sameSources, unread));
                } else {
                    JobRows.lock(transaction, draft.id());
                    String owner = table.query().owner();
                    ResultTables.checkCanCreate(transaction, table.name(), owner);
                    ResultTables.publish(transaction, draft.work(), table.name(), owner);
                }
                JobRows.unpublish(transaction, old.id());
            });
            cleaner.clear(old.id());
            notices.addAll(report);
            return notices;
        }
    }

    /**
     * Tells whether the kept windows are now sure to miss no row unnoticed: the old job has read what is there, and the
     * new one will find what follows too late.
     */
    private boolean catchUpForKeptWindows(JobInfo old, Draft draft, Loss loss) {
        Committed fresh = database.get(connection -> Committed.by(connection, draft.id()));
        return flusher.flushBriefly(old) && !fresh.finalThrough().isBefore(loss.lastEnd());
    }

    /** @param unread whether the kept windows may have {@link UnreadRows} */
    private List<String> takeOver(
            Connection transaction, long oldId, Draft draft, Loss loss, boolean sameSources, boolean unread)
            throws SQLException {
        JobInfo old = JobRows.find(transaction, oldId).orElseThrow();
        TableOwner owner = lock(transaction, old);
        Committed committed = Committed.by(transaction, oldId);
        Outline before = Outline.of(transaction, oldId);
        Outline after = Outline.of(transaction, draft.id());
        History history = History.of(owner, old, committed, before, after, boundsOf(draft), loss);
        boolean keepsTime = sameSources && old.live() && before.placesRows();
        catchUp(draft);
        advance(
                draft,
                history.keptThrough(),
                keepsTime ? lastClosed(transaction, owner, old, before) : WallTimes.NEVER,
                committed);
        long lastLateRow = Committed.by(transaction, draft.id()).lastLateRow();
        if (unread) {
            new UnreadRows(database, losses).listAsLate(oldId, committed, draft, history.keptThrough());
        }
        JobRows.lock(transaction, draft.id());

        List<String> oldColumns = old.columns().getFieldNames().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        Reshaping reshaping = new Reshaping(transaction, owner, old.name(), oldColumns, draft.layout());
        if (!Objects.equals(before.key(), after.key()) || draft.layout().key() == null) {
            reshaping.dropKey(before.key());
        }
        if (!before.hasKeyOf(after)) {
            reshaping.dropRows();
        }
        reshaping.changeColumns(history.kept("t"));
        Sql.update(
                transaction,
                "UPDATE weir.jobs SET result = ?::regclass WHERE id = ?",
                old.name().sql(),
                draft.id());
        ResultGuard.lock(transaction, draft.id(), old.name(), draft.layout());
        history.replaceTheRest(new Merge(transaction, owner, old.name(), draft.work(), draft.layout()));
        reshaping.addKey();
        history.passOn(transaction, oldId, draft.id(), lastLateRow);
        ResultTables.dropWork(transaction, draft.work());
        return history.notices(owner, reshaping.added());
    }

    private void catchUp(Draft draft) {
        if (draft.job().isLive()) {
            flusher.flush(draft.id(), draft.definition().name().toString());
        }
    }

    /** The end of the last window that the table holds, unless the owner has changed the columns that tell. */
    private static LocalDateTime lastClosed(Connection transaction, TableOwner owner, JobInfo old, Outline before)
            throws SQLException {
        return before.isIn(transaction, old.name())
                ? History.time(owner, old, "max(" + before.end() + ")")
                : WallTimes.NEVER;
    }

    /**
     * The new job's rows alone may leave its time behind the old one's, which {@code weir.advance}, the clock or rows now
     * gone had moved. Windows that were closed must stay in the table, and those that are kept must be final.
     */
    private void advance(Draft draft, LocalDateTime kept, LocalDateTime closed, Committed old) {
        if (!draft.job().isLive() || draft.job().timeKind() == TimeKind.NONE) {
            return;
        }
        WallTimes clock = WallTimes.of(draft.definition(), draft.job().timeKind());
        ResultShape.Windows windows = draft.job().shape().windows();
        // A session is final only once time has passed its end.
        long wait = draft.job().firing().lateness()
                + (windows == null ? 0 : windows.trails() + (windows.sessions() ? 1 : 0));
        long time = WallTimes.isFinite(kept) ? clock.eventTime(kept, true) + wait : Long.MIN_VALUE;
        if (WallTimes.isFinite(closed) && WallTimes.isFinite(old.watermark())) {
            time = Math.max(
                    time, Math.min(clock.eventTime(closed, true) + wait, clock.eventTime(old.watermark(), false)));
        }
        if (time != Long.MIN_VALUE) {
            flusher.advance(draft.id(), draft.definition().name().toString(), time);
        }
    }

    private LocalDateTime lostThrough(JobInfo old, Draft draft, List<Source> sources) {
        Committed committed = committedBy(old);
        boolean windowed =
                database.get(connection -> Outline.of(connection, old.id())).placesRows();
        LocalDateTime lost = committed.keptThrough();
        for (Source source : sources) {
            Map<String, String> positions = committed.positions().get(source.name());
            // A source that is left behind counts only where windows can't tell whether another has its rows.
            if (positions != null && source.table() != null && (source.readAgain() || !windowed)) {
                lost = WallTimes.max(
                        lost,
                        losses.recount(
                                old,
                                source.readAgain() ? draft.definition() : old.definition(),
                                source.table(),
                                source.options(),
                                positions));
            }
        }
        return lost;
    }

    /**
     * Nothing tells what another source lacks of the rows that the old job read. If its windows
     * begin later than the table's, the rows before are as good as lost, and its first window may lack some.
     */
    private static LocalDateTime leftBehind(Connection transaction, JobInfo old, Draft draft, List<Source> sources)
            throws SQLException {
        Outline before = Outline.of(transaction, old.id());
        Outline after = Outline.of(transaction, draft.id());
        if (!ResultTables.isInPlace(transaction, old) || !before.placesRows() || !after.placesRows()) {
            return WallTimes.NEVER;
        }
        TableOwner owner = lock(transaction, old);
        LocalDateTime first = Losses.latest(
                transaction,
                "SELECT coalesce(min(%s), 'infinity') FROM %s t"
                        .formatted(after.start(), draft.work().sql()));
        boolean beginsLater = before.hasWindowsOf(after)
                ? History.time(owner, old, "min(" + before.start() + ")").isBefore(first)
                : !History.time(owner, old, "min(" + before.end() + ")").isAfter(first);
        LocalDateTime last = History.time(owner, old, "max(" + before.start() + ")");
        if (!beginsLater || last.equals(WallTimes.NEVER)) {
            return WallTimes.NEVER;
        }
        Map<String, Map<String, String>> positions =
                Committed.by(transaction, old.id()).positions();
        for (Source source : sources) {
            if (!source.readAgain()) {
                last = WallTimes.max(last, Losses.highestRead(old, positions.getOrDefault(source.name(), Map.of())));
            }
        }
        return WallTimes.min(first, last);
    }

    private Loss lossOf(JobInfo old, Draft draft, LocalDateTime lost) {
        if (lost.equals(WallTimes.NEVER)) {
            return Loss.NONE;
        }
        Committed committed = committedBy(old);
        LocalDateTime partial = losses.partialThrough(draft, committed, lost);
        WindowBounds bounds = boundsOf(draft);
        LocalDateTime lastEnd = bounds == null ? partial : bounds.endOfLast(partial);
        if (bounds != null && bounds.windows().sessions() && WallTimes.isFinite(partial) && old.live()) {
            lastEnd = WallTimes.max(lastEnd, losses.endOfSessions(draft, committed, partial));
        }
        return new Loss(lost, partial, lastEnd);
    }

    private static List<Source> sourcesOf(Connection connection, JobInfo old, Draft draft) throws SQLException {
        return Sql.list(
                connection,
                """
                SELECT source, nspname, relname FROM weir.job_inputs i
                LEFT JOIN pg_class c ON c.oid = i.relation LEFT JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE job_id = ? AND (job_id, source) IN (SELECT job_id, source FROM weir.job_partitions)""",
                row -> {
                    String name = row.getString(1);
                    TableName table =
                            row.getString(3) == null ? null : new TableName(row.getString(2), row.getString(3));
                    return draft.job().inputs().stream()
                            .filter(input -> input.name().toString().equals(name))
                            .map(input -> new Source(name, input.name(), input.options(), true))
                            .findFirst()
                            .orElse(new Source(name, table, Map.of(), false));
                },
                old.id());
    }

    private static @Nullable WindowBounds boundsOf(Draft draft) {
        ResultShape.Windows windows = draft.job().shape().windows();
        return windows == null || !WindowBounds.areKnown(windows) ? null : new WindowBounds(draft.layout(), windows);
    }

    private static TableOwner lock(Connection transaction, JobInfo job) throws SQLException {
        ResultTables.patiently(
                transaction, job.name(), "LOCK ONLY " + job.name().sql() + " IN ROW EXCLUSIVE MODE");
        return TableOwner.of(transaction, job.name());
    }

    private Committed committedBy(JobInfo job) {
        return database.get(connection -> Committed.by(connection, job.id()));
    }
}
