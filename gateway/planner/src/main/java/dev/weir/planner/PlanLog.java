package dev.weir.planner;

import java.util.List;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraph;
import org.apache.flink.table.planner.plan.nodes.exec.utils.ExecNodePlanDumper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each query with its plan as Flink made it and as Weir rewrote it, at the level TRACE. */
public final class PlanLog {
    private static final Logger LOG = LoggerFactory.getLogger(PlanLog.class);

    private final QueryOperation query;
    private final String stock;

    /** To be made before the rewrite, which changes nodes in place. */
    PlanLog(QueryOperation query, ExecNode<?> root) {
        this.query = query;
        stock = LOG.isTraceEnabled() ? textOf(root) : "";
    }

    void rewrittenTo(ExecNode<?> root) {
        if (LOG.isTraceEnabled()) {
            LOG.trace("{}\n-- Flink's plan\n{}\n-- Weir's plan\n{}", query.asSerializableString(), stock, textOf(root));
        }
    }

    static String textOf(ExecNode<?> root) {
        return ExecNodePlanDumper.dagToString(new ExecNodeGraph(List.of(root))).stripTrailing();
    }
}
