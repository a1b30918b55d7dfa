package dev.weir.planner.rule;

import dev.weir.engine.JobContext;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.time.Firing;
import dev.weir.planner.graph.OperatorIds;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.key.KeyDerivation;
import org.apache.calcite.rex.RexBuilder;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.delegation.PlannerBase;

/** What the rules know about the job as a whole. */
public record RewriteContext(
        PlannerBase planner,
        RexBuilder rex,
        JobContext job,
        Extent extent,
        KeyDerivation facts,
        ResultPath result,
        OperatorIds ids,
        Firing firing,
        boolean live,
        boolean setsBadRowsAside) {

    PlanInputs inputs() {
        return new PlanInputs(planner);
    }

    FlinkTypeFactory types() {
        return planner.getTypeFactory();
    }

    TableConfig config() {
        return planner.getTableConfig();
    }
}
