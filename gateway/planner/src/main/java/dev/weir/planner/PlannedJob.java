package dev.weir.planner;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import dev.weir.engine.time.Firing;
import dev.weir.planner.analyze.JobInputs;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * A checked and optimized query, ready to become a Flink job.
 *
 * @param usesStockState whether any of Flink's own operators keeps state, which they read and write for every row
 * @param storedPlan for a live job: the plan to keep with its state, and to give back each time that it is started again
 * @param target where an {@code INSERT}'s rows are to be delivered
 */
public record PlannedJob(
        ResultShape shape,
        JobInputs reads,
        Firing firing,
        boolean usesStockState,
        @Nullable String storedPlan,
        @Nullable Target target,
        RewrittenPlan plan) {
    public List<StreamDefinition> inputs() {
        return reads.tables();
    }

    public boolean isLive() {
        return reads.live();
    }

    public boolean setsBadRowsAside() {
        return reads.setsBadRowsAside();
    }

    public StreamRead.TimeKind timeKind() {
        return reads.timeKind();
    }

    public String explain() {
        return Explanation.of(this) + PlanLog.textOf(plan.last());
    }

    /** Builds the job, once. Operators get the same ids each time that one query is planned. */
    public StreamGraph build(Ending ending) {
        return plan.build(ending);
    }

    /** Adds the sink that ends a job. */
    @FunctionalInterface
    public interface Ending {
        /** @param rows null where a stock sink takes them */
        void attach(@Nullable DataStream<RowData> rows, DataStream<LedgerEntry> ledger);
    }
}
