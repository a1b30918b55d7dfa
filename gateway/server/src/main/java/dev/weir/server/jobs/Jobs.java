package dev.weir.server.jobs;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.PlannedJob;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.jobs.QuerySource.StoredQuery;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.session.Outcome;
import java.util.List;

/**
 * Everything that statements do with jobs. Calls block, return their notices, and fail only with a {@code
 * WeirException}. Interrupting the calling thread cancels a call and leaves nothing half done. Callers check who may
 * act on a job.
 */
public final class Jobs implements AutoCloseable {
    public Jobs(PostgresAddress postgres, Cluster cluster, QuerySource queries) {}

    /** Clears away what a crash left behind, and starts the jobs that were running, in the background. */
    public void resumeAll() {}

    public List<String> create(JobDefinition table, CatalogChange catalog) {
        throw new UnsupportedOperationException();
    }

    public List<String> alterAs(JobDefinition table, CatalogChange catalog) {
        throw new UnsupportedOperationException();
    }

    public List<String> insert(JobDefinition insert) {
        throw new UnsupportedOperationException();
    }

    /** Ends the job and forgets it. A materialized table goes too; an {@code INSERT}'s target stays. */
    public void drop(TableName name, CatalogChange catalog) {}

    public void suspend(TableName name) {}

    /** @param settings Flink settings to change from now on, such as {@code parallelism.default} */
    public void resume(TableName name, java.util.Map<String, String> settings) {}

    public List<String> refresh(TableName name) {
        throw new UnsupportedOperationException();
    }

    public void flush(TableName name) {}

    /** @param time as PostgreSQL reads a timestamp; without an offset, in the job's time zone */
    public void advance(TableName name, String time) {}

    /** Runs a {@code SELECT} into a scratch table that only its owner can read. */
    public Outcome.Rows query(StoredQuery query) {
        throw new UnsupportedOperationException();
    }

    /** As above, for a session that plans the query itself, with its temporary objects. */
    public Outcome.Rows query(StoredQuery query, QuerySource session) {
        throw new UnsupportedOperationException();
    }

    /** The columns that a planned query returns. */
    public static List<FlinkSession.Column> describe(PlannedJob query) {
        throw new UnsupportedOperationException();
    }

    /** The role that owns the job of this name, if there is one. */
    public java.util.Optional<String> ownerOf(TableName name) {
        throw new UnsupportedOperationException();
    }

    /** The jobs that read this stream or table, or would if they were resumed or refreshed. */
    public List<TableName> readersOf(TableName stream) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
