package dev.weir.server.job.storage;

import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.StreamRead.TimeKind;
import org.apache.flink.table.types.logical.RowType;

/**
 * A job as the catalog has it.
 *
 * @param materialized whether it fills a materialized table; if not, it is an {@code INSERT}
 * @param columns as the query spells them
 * @param state as {@code weir.status} shows it
 */
public record JobInfo(
        long id,
        JobDefinition definition,
        boolean materialized,
        RowType columns,
        String state,
        boolean live,
        TimeKind timeKind) {
    public static final String RUNNING = "running";
    public static final String SUSPENDED = "suspended";
    public static final String FINISHED = "finished";
    public static final String FAILED = "failed";

    public TableName name() {
        return definition.name();
    }

    public JobKind kind() {
        return materialized ? JobKind.TABLE : JobKind.INSERT;
    }
}
