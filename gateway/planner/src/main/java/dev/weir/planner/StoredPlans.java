package dev.weir.planner;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.util.List;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.ExecNodeGraphInternalPlan;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraph;
import org.apache.flink.table.planner.plan.nodes.exec.serde.CompiledPlanSerdeUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the optimizer's output in Flink's own versioned format, so that a job's state still fits its plan after an
 * upgrade has changed the optimizer.
 */
final class StoredPlans {
    private static final Logger LOG = LoggerFactory.getLogger(StoredPlans.class);

    private StoredPlans() {}

    /** Null for the few plans that Flink's format can't hold; those are optimized anew each time. */
    static @Nullable String write(PlannerBase planner, ExecNode<?> root) {
        try {
            return CompiledPlanSerdeUtil.createJsonObjectWriter(planner.createSerdeContext())
                    .writeValueAsString(new ExecNodeGraph(List.of(root)));
        } catch (IOException | TableException | ValidationException e) {
            LOG.warn("A plan can't be stored", e);
            return null;
        }
    }

    static ExecNode<?> read(PlannerBase planner, String json) {
        try {
            var plan = (ExecNodeGraphInternalPlan) planner.loadPlan(PlanReference.fromJsonString(json));
            return StockScans.adapt(
                    planner, plan.getExecNodeGraph().getRootNodes().get(0));
        } catch (Exception e) {
            throw new WeirException(ErrorCode.WRONG_STATE, "The job's stored plan no longer fits the catalog.", e)
                    .withHint("Rebuild it with ALTER MATERIALIZED TABLE … AS.");
        }
    }
}
