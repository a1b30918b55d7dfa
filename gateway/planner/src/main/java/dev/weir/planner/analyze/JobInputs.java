package dev.weir.planner.analyze;

import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.table.StreamTables;
import java.util.List;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;

/**
 * What a job reads, and what follows from that.
 *
 * @param tables the streams and tables that it scans or looks up, through views too
 * @param timeKind the kind of event time that its watermarks and late rows are in
 * @param live whether it reads without end
 * @param forLiveTable whether it is live, or computes a live table's rows again, and so needs that table's columns
 * @param setsBadRowsAside whether a row that fails goes to {@code weir.rejected_rows} instead of failing the job
 */
public record JobInputs(
        List<StreamDefinition> tables,
        StreamRead.TimeKind timeKind,
        boolean live,
        boolean forLiveTable,
        boolean setsBadRowsAside) {
    /** @param answers whether a client waits for the rows, who would not hear of a result that was left out */
    public static JobInputs of(PlanInputs inputs, ExecNode<?> root, Extent extent, boolean answers) {
        List<StreamDefinition> scanned = inputs.scannedStreams(root);
        if (extent instanceof Extent.PresentRows) {
            scanned.forEach(StreamTables::requirePresentEnd);
        }
        boolean anyLive = scanned.stream().anyMatch(StreamDefinition::isLive);
        return new JobInputs(
                inputs.streamsAndTables(root),
                PlanInputs.timeKind(root),
                anyLive && extent instanceof Extent.AsDeclared,
                anyLive && (extent instanceof Extent.AsDeclared || extent instanceof Extent.Again),
                (anyLive && !answers) || scanned.stream().anyMatch(StreamDefinition::ignoresParseErrors));
    }
}
