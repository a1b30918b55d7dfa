package dev.weir.planner.rule;

import dev.weir.engine.JobContext;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.time.Firing;
import dev.weir.planner.analyze.JobInputs;
import dev.weir.planner.dialect.ExactArithmetic;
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

        JobContext job,
        Extent extent,
        JobInputs reads,
        KeyDerivation facts,

        OperatorIds ids,
        Firing firing,
        PlanTraits plan) {
    public RexBuilder rex() {
        return planner.plannerContext().getCluster().getRexBuilder();
    }

    boolean live() {
        return reads.live();
    }

    boolean setsBadRowsAside() {
        return reads.setsBadRowsAside();
    }

    /** To be applied to every expression of a plan, just before it is compiled. */
    ExactArithmetic exactArithmetic() {
        return new ExactArithmetic(planner.getFlinkContext(), rex());
    }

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
