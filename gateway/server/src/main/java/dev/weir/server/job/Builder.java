package dev.weir.server.job;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.server.job.Drafts.Draft;
import dev.weir.server.job.QuerySource.StoredQuery;
import dev.weir.server.session.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/** The statements that start a job. Each runs a draft, and then makes it visible in one transaction. */
final class Builder {
    private static final Extent AS_DECLARED = new Extent.AsDeclared();
    /** Flink's shortest checkpoint interval. */
    private static final Duration FRESHEST = Duration.ofMillis(10);

    private final Transactions database;
    private final Drafts drafts;
    private final QuerySource queries;

    Builder(Transactions database, Drafts drafts, QuerySource queries) {
        this.database = database;
        this.drafts = drafts;
        this.queries = queries;
    }

    List<String> create(JobDefinition table) {
        String owner = table.query().owner();
        database.run(transaction -> ResultTables.checkCanCreate(transaction, table.name(), owner));
        try (Draft draft = drafts.plan(JobKind.TABLE, id -> table, AS_DECLARED, queries)) {
            fill(draft);
            return publish(draft, transaction -> {
                JobRows.lock(transaction, draft.id());
                ResultTables.publish(transaction, draft.work(), table.name(), owner);
            });
        }
    }

    void fill(Draft draft) {
        checkFreshness(draft.definition());
        if (Reconciler.scheduleOf(draft.definition().options()).isPresent()) {
            Reconciler.checkPossible(
                    draft.definition(), draft.job().shape(), draft.job().isLive());
        }
        draft.run();
        if (!draft.job().isLive()) {
            database.runLightly(transaction -> ResultTables.addKey(transaction, draft.work(), draft.layout()));
        }
    }

    /** @param earlier the job that has the target's name */
    List<String> insert(JobDefinition insert, Optional<JobInfo> earlier) {
        checkFreshness(insert);
        if (insert.options().containsKey(Reconciler.EVERY)) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "'" + Reconciler.EVERY + "' is for materialized tables only.");
        }
        boolean taken = earlier.isPresent() && !earlier.get().state().equals(JobInfo.FINISHED);
        try (Draft draft = drafts.plan(JobKind.INSERT, id -> insert, AS_DECLARED, queries)) {
            if (taken && draft.job().isLive()) {
                throw new WeirException(ErrorCode.IN_USE, "A live job already writes to " + insert.name() + ".")
                        .withHint("End it with STOP JOB "
                                + SqlText.literal(insert.name().toString()).substring(1)
                                + ", or join both queries with UNION ALL.");
            }
            draft.run();
            return publish(draft, transaction -> {
                if (earlier.isPresent()) {
                    JobRows.retire(
                            transaction, taken ? draft.id() : earlier.get().id());
                }
            });
        }
    }

    /** @param changes must lock the draft's job before they touch its work table */
    List<String> publish(Draft draft, Transactions.Work changes) {
        Tally tally = database.commit(transaction -> {
            draft.checkIntact(transaction);
            changes.run(transaction);
            JobRows.publish(transaction, draft.id());
            return Tally.of(transaction, draft.id());
        });
        draft.keep();
        return draft.job().isLive()
                ? tally.notices()
                : tally.report(draft.definition().name().toString());
    }

    /** @param release is given the id of a query whose rows have been read */
    Outcome.Rows query(StoredQuery query, QuerySource session, LongConsumer release) {
        try (Draft draft = drafts.plan(
                JobKind.QUERY,
                id -> new JobDefinition(
                        new TableName("public", "query " + id), query, Map.of(), JobDefinition.DEFAULT_FRESHNESS),
                new Extent.PresentRows(),
                session)) {
            if (draft.job().isLive()) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "This query reads a source that never ends, so it would never answer.")
                        .withHint("Keep its results in a materialized table, or stream them over the REST endpoint.");
            }
            draft.run();
            Tally tally = database.commit(transaction -> {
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
            return new Outcome.Rows(
                    Layouts.select(draft.job().shape(), draft.layout(), draft.work()),
                    () -> release.accept(id),
                    tally.hasRowsSetAside()
                            ? tally.report(draft.definition().name().toString())
                            : tally.notices());
        }
    }

    private static void checkFreshness(JobDefinition job) {
        if (job.freshness().compareTo(FRESHEST) < 0) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "FRESHNESS must be at least " + FRESHEST.toMillis() + " ms.");
        }
    }
}
