package dev.weir.server.job;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.Extent;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.history.Reconciler;
import dev.weir.server.job.run.Drafts;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.Layouts;
import dev.weir.server.job.storage.ResultTables;
import dev.weir.server.job.storage.Tally;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StoredQuery;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** The statements that start a job. Each runs a draft, and then makes it visible in one transaction. */
record JobCreator(Store store, Drafts drafts) {
    private static final Extent AS_DECLARED = new Extent.AsDeclared();

    List<String> create(JobDefinition table) {
        String owner = table.query().owner();
        store.run(transaction -> ResultTables.checkCanCreate(transaction, table.name(), owner));
        try (Draft draft = drafts.plan(JobKind.TABLE, table, AS_DECLARED)) {
            Reconciler.checkSchedule(draft);
            draft.run();
            return draft.publish(transaction -> {
                JobRows.lock(transaction, draft.id());
                ResultTables.publish(transaction, draft.work(), table.name(), owner);
            });
        }
    }

    /** @param earlier the job that has the target's name */
    List<String> insert(JobDefinition insert, Optional<JobInfo> earlier) {
        if (insert.options().containsKey(Reconciler.EVERY)) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "'" + Reconciler.EVERY + "' is for materialized tables only.");
        }
        boolean taken = earlier.isPresent() && !earlier.get().state().equals(JobInfo.FINISHED);
        try (Draft draft = drafts.plan(JobKind.INSERT, insert, AS_DECLARED)) {
            if (taken && draft.job().isLive()) {
                throw new WeirException(ErrorCode.IN_USE, "A live job already writes to " + insert.name() + ".")
                        .withHint("End it with STOP JOB "
                                + SqlText.literal(insert.name().toString()).substring(1)
                                + ", or join both queries with UNION ALL.");
            }
            draft.run();
            return draft.publish(transaction -> {
                if (earlier.isPresent()) {
                    JobRows.retire(
                            transaction, taken ? draft.id() : earlier.get().id());
                }
            });
        }
    }

    /** @param release is given the id of a query whose rows have been read */
    ScratchResult query(StoredQuery query, Supplier<PreparedJob> planner, LongConsumer release) {
        try (Draft draft = drafts.planQuery(query, planner)) {
            if (draft.job().isLive()) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "This query reads a source that never ends, so it would never answer.")
                        .withHint("Keep its results in a materialized table, or stream them over the REST endpoint.");
            }
            draft.run();
            Tally tally = store.commit(transaction -> {
                Sql.execute(
                        transaction,
                        "GRANT SELECT ON " + draft.work().sql() + " TO " + SqlText.identifier(query.owner()));
                Tally counted = Tally.of(transaction, draft.id());
                if (counted.hasRowsSetAside()) {
                    JobRows.publish(transaction, draft.id());
                } else {
                    Sql.execute(transaction, "SET LOCAL synchronous_commit = off");
                }
                return counted;
            });
            draft.keep();
            long id = draft.id();
            return new ScratchResult(
                    Layouts.select(draft.job().shape(), draft.layout(), draft.work()),
                    () -> release.accept(id),
                    tally.hasRowsSetAside()
                            ? tally.report(draft.definition().name().toString())
                            : tally.notices());
        }
    }
}
