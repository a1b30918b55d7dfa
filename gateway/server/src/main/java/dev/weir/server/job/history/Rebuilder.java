package dev.weir.server.job.history;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.engine.sink.ResultGuard;
import dev.weir.server.catalog.Store;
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
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER MATERIALIZED TABLE … AS}. The table serves readers, and its job goes on, until a new job has caught up.
 * One transaction then gives the table that job's columns and rows, but for its {@link History}.
 */
public record Rebuilder(Store database, Drafts drafts, Flusher flusher, JobCleaner cleaner) {
    /** A stream or table that the old job scans. */
    private record Source(String name, @Nullable TableName table, Map<String, String> options, boolean readAgain) {}

    public List<String> rebuild(JobInfo old, JobDefinition table) {
        Extent extent = new Extent.AsDeclared(lastCommitOf(old.id()).positions());
        try (Draft draft = drafts.plan(JobKind.TABLE, table, extent)) {
            if (old.live()) {
                Losses.checkRepeatable(old.name(), draft.job().shape());
            }
            Reconciler.checkSchedule(draft);
            draft.run();
            return new Succession(old, draft).complete();
        }
    }

    private LastCommit lastCommitOf(long job) {
        return database.get(connection -> LastCommit.of(connection, job));
    }

    /** The passing of one table from its old job to a draft that is running. */
    private final class Succession {
        private final Losses losses = new Losses(database, drafts);
        private final JobInfo old;
        private final Draft draft;
        private final ResultWindows before;
        private final ResultWindows after;
        private final List<Source> sources;
        private final boolean sameSources;

        Succession(JobInfo old, Draft draft) {
            this.old = old;
            this.draft = draft;
            after = ResultWindows.of(draft);
            before = database.get(connection -> ResultWindows.stored(connection, old, after));
            sources = database.list("""
                    SELECT source, nspname, relname FROM weir.job_inputs i
                      LEFT JOIN pg_class c ON c.oid = i.relation LEFT JOIN pg_namespace n ON n.oid = c.relnamespace
                    WHERE job_id = ? AND (job_id, source) IN (SELECT job_id, source FROM weir.job_partitions)""", this::sourceOf, old.id());
            sameSources = sources.stream().allMatch(Source::readAgain);
        }

        private Source sourceOf(ResultSet row) throws SQLException {
            String name = row.getString(1);
            TableName table = row.getString(3) == null ? null : new TableName(row.getString(2), row.getString(3));
            return draft.job().inputs().stream()
                    .filter(input -> input.name().toString().equals(name))
                    .map(input -> new Source(name, input.name(), input.options(), true))
                    .findFirst()
                    .orElse(new Source(name, table, Map.of(), false));
        }

        List<String> complete() {
            catchUp();
            // Only now, so that rows which went while the new job was reading count as lost too.
            Loss loss = findLoss();
            boolean handedOver = loss.equals(Loss.NONE) || handOver(loss);
            List<String> notices = new ArrayList<>();
            List<String> report = draft.publish(transaction -> {
                // The old job commits no more, so that readers see nothing go back once the new one has caught up.
                JobRows.lock(transaction, old.id());
                if (ResultTables.isInPlace(transaction, old)) {
                    notices.addAll(takeOver(transaction, loss, handedOver));
                } else {
                    JobRows.lock(transaction, draft.id());
                    String owner = draft.definition().query().owner();
                    ResultTables.checkCanCreate(transaction, old.name(), owner);
                    ResultTables.publish(transaction, draft.work(), old.name(), owner);
                }
                JobRows.unpublish(transaction, old.id());
            });
            cleaner.clear(old.id());
            notices.addAll(report);
            return notices;
        }

        /**
         * Tells whether the kept windows are now sure to miss no row unnoticed: the old job has read what is there, and the
         * new one will find what follows too late.
         */
        private boolean handOver(Loss loss) {
            LastCommit fresh = lastCommitOf(draft.id());
            return flusher.flushBriefly(old) && !fresh.finalThrough().isBefore(loss.lastEnd());
        }

        private Loss findLoss() {
            LastCommit committed = lastCommitOf(old.id());
            LocalDateTime lost = committed.keptThrough();
            for (Source source : sources) {
                Map<String, String> positions = committed.positions().get(source.name());
                // A source that is left behind counts only where windows can't tell whether another has its rows.
                if (positions != null && source.table() != null && (source.readAgain() || !before.placeRows())) {
                    JobDefinition reader = source.readAgain() ? draft.definition() : old.definition();
                    lost = ObjectUtils.max(
                            lost, losses.recount(old, reader, source.table(), source.options(), positions));
                }
            }
            boolean counted = sameSources && (!old.live() || committed.coversLiveInputsOf(draft.job()));
            if ((old.live() || draft.job().isLive()) && !counted) {
                lost = ObjectUtils.max(lost, database.commit(this::leftBehind));
            }
            return lost.equals(WallTimes.NEVER)
                    ? Loss.NONE
                    : losses.lossOf(draft, lastCommitOf(old.id()), lost, old.live());
        }

        /**
         * Nothing tells what another source lacks of the rows that the old job read. If its windows begin later than the
         * table's, the rows before are as good as lost, and its first window may lack some.
         */
        private LocalDateTime leftBehind(Connection transaction) throws SQLException {
            if (!ResultTables.isInPlace(transaction, old) || !before.placeRows() || !after.placeRows()) {
                return WallTimes.NEVER;
            }
            TableOwner owner = lockTable(transaction);
            LocalDateTime first = Losses.latest(
                    transaction,
                    "SELECT coalesce(min(%s), 'infinity') FROM %s w"
                            .formatted(after.start("w"), draft.work().sql()));
            boolean beginsLater = before.haveShapeOf(after)
                    ? History.time(owner, old, "min(" + before.start("t") + ")").isBefore(first)
                    : !History.time(owner, old, "min(" + before.end("t") + ")").isAfter(first);
            LocalDateTime last = History.time(owner, old, "max(" + before.start("t") + ")");
            if (!beginsLater || last.equals(WallTimes.NEVER)) {
                return WallTimes.NEVER;
            }
            Map<String, Map<String, String>> positions =
                    LastCommit.of(transaction, old.id()).positions();
            for (Source source : sources) {
                if (!source.readAgain()) {
                    last = ObjectUtils.max(
                            last, Losses.highestRead(old, positions.getOrDefault(source.name(), Map.of())));
                }
            }
            return ObjectUtils.min(first, last);
        }

        private List<String> takeOver(Connection transaction, Loss loss, boolean handedOver) throws SQLException {
            TableOwner owner = lockTable(transaction);
            LastCommit committed = LastCommit.of(transaction, old.id());
            History history = new History(
                    owner, JobRows.find(transaction, old.id()).orElseThrow(), committed, before, after, loss);
            boolean keepsTime =
                    sameSources && old.live() && before.placeRows() && before.areIn(transaction, old.name());
            catchUp();
            advance(
                    history.keptThrough(),
                    keepsTime ? History.time(owner, old, "max(" + before.end("t") + ")") : WallTimes.NEVER,
                    committed);
            LastCommit now = LastCommit.of(transaction, draft.id());
            // A source that is read once has no position, and is taken to have the rows that it had.
            Set<String> allRead = sources.stream()
                    .map(Source::name)
                    .filter(name -> handedOver || !committed.positions().containsKey(name))
                    .collect(Collectors.toSet());
            List<String> unread = new UnreadRows(database, losses, draft, now, old, committed)
                    .listAsLate(history.keptThrough(), allRead);
            JobRows.lock(transaction, draft.id());

            Reshaping reshaping =
                    new Reshaping(transaction, owner, old.name(), ResultWindows.columnsOf(old), draft.layout());
            if (!Objects.equals(before.key(), after.key()) || draft.layout().key() == null) {
                reshaping.dropKey(before.key());
            }
            if (!before.haveKeyOf(after)) {
                // No row of the old key is a row of the new one.
                owner.update("DELETE FROM " + old.name().sql());
            }
            reshaping.changeColumns(history.kept("t"));
            Sql.update(
                    transaction,
                    "UPDATE weir.jobs SET result = ?::regclass WHERE id = ?",
                    old.name().sql(),
                    draft.id());
            ResultGuard.lock(transaction, draft.id(), old.name(), draft.layout());
            history.replaceTheRest(Merge.begin(transaction, owner, old.name(), draft));
            reshaping.addKey();
            history.passOn(transaction, draft.id(), now.lastLateRow());
            ResultTables.dropWork(transaction, draft.work());
            List<String> notices = history.notices(owner, reshaping.added());
            notices.addAll(unread);
            return notices;
        }

        private void catchUp() {
            if (draft.job().isLive()) {
                flusher.flush(draft.id(), old.name().toString());
            }
        }

        /**
         * The new job's rows alone may leave its time behind the old one's, which {@code weir.advance}, the clock or rows
         * now gone had moved. Windows that were closed must stay in the table, and those that are kept must be final.
         */
        private void advance(LocalDateTime kept, LocalDateTime closed, LastCommit committed) {
            if (!draft.job().isLive() || draft.job().timeKind() == TimeKind.NONE) {
                return;
            }
            WallTimes clock = WallTimes.of(draft.definition(), draft.job().timeKind());
            // A session is final only once time has passed its end.
            long wait = draft.job().firing().lateness() + after.trails() + (after.sessions() ? 1 : 0);
            long time = WallTimes.isFinite(kept) ? clock.eventTime(kept, true) + wait : Long.MIN_VALUE;
            if (WallTimes.isFinite(closed) && WallTimes.isFinite(committed.watermark())) {
                time = Math.max(
                        time,
                        Math.min(clock.eventTime(closed, true) + wait, clock.eventTime(committed.watermark(), false)));
            }
            if (time != Long.MIN_VALUE) {
                flusher.advance(draft.id(), old.name().toString(), time);
            }
        }

        private TableOwner lockTable(Connection transaction) throws SQLException {
            ResultTables.patiently(
                    transaction, old.name(), "LOCK ONLY " + old.name().sql() + " IN ROW EXCLUSIVE MODE");
            return TableOwner.of(transaction, old.name());
        }
    }
}
