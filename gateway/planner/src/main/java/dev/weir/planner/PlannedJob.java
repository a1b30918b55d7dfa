package dev.weir.planner;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import dev.weir.engine.time.Firing;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** A checked and optimized query, ready to become a Flink job. */
public interface PlannedJob {
    ResultShape shape();

    /** The streams and tables that it scans or looks up, through views too. */
    List<StreamDefinition> inputs();

    /** Whether it reads without end. */
    boolean isLive();

    /** Whether a row that fails goes to {@code weir.rejected_rows} instead of failing the job. */
    boolean setsBadRowsAside();

    /** Whether any of Flink's own operators keeps state, which unlike Weir's they read and write for every row. */
    boolean usesStockState();

    Firing firing();

    /** The kind of event time that its watermarks and late rows are in. */
    StreamRead.TimeKind timeKind();

    /** For a live job: the plan to keep with its state, and to give back each time that it is started again. */
    @Nullable
    String storedPlan();

    /** Where an {@code INSERT}'s rows are to be delivered. */
    @Nullable
    Target target();

    String explain();

    /** Builds the job, once. Operators get the same ids each time that one query is planned. */
    StreamGraph build(Ending ending);

    /** Adds the sink that ends a job. */
    @FunctionalInterface
    interface Ending {
        /** @param rows null where a stock sink takes them */
        void attach(@Nullable DataStream<RowData> rows, DataStream<LedgerEntry> ledger);
    }
}
