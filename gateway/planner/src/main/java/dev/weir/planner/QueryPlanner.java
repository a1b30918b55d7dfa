package dev.weir.planner;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.analyze.SupportedNodes;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.optimize.OptimizerProgram;
import dev.weir.planner.optimize.PlanRepairs;
import java.util.List;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.config.AggregatePhaseStrategy;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.operations.CollectModifyOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.ExecNodeGraphInternalPlan;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.jspecify.annotations.Nullable;

/** Has Flink optimize a statement, then makes the plan Weir's. */
public final class QueryPlanner {
    private QueryPlanner() {}

    /** @param operation a query or an {@code INSERT} */
    public static PlannedJob plan(TableEnvironmentInternal environment, Operation operation, JobRequest request) {
        var planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
        configure(planner.getTableConfig(), request);
        String stored = request.storedPlan();
        if (operation instanceof QueryOperation query) {
            Presentation presentation = switch (request.purpose()) {
                case CHANGELOG -> Presentation.unordered(query);
                case QUERY -> Presentation.of(query);
                // A table of 0.1.0 has a column for whatever it was ordered by.
                case TABLE ->
                    Dialect.isReleased(planner.getTableConfig()) ? Presentation.of(query) : Presentation.ofTable(query);
            };
            ExecNode<?> root = rootOf(planner, presentation.rows(), stored);
            return new JobPlan(planner, request, query, root, root, request.purpose() != JobRequest.Purpose.TABLE)
                    .forOwnSink(presentation);
        }
        if (operation instanceof SinkModifyOperation insert) {
            var plan = new InsertPlan(planner, insert);
            if (plan.keepsStockSink(request)) {
                ExecNode<?> sink = stored == null ? optimize(planner, insert) : StoredPlans.read(planner, stored);
                return plan.forStockSink(
                        new JobPlan(planner, request, insert.getChild(), Nodes.input(sink), sink, false), sink);
            }
            ExecNode<?> root = rootOf(planner, insert.getChild(), stored);
            return plan.forOwnSink(new JobPlan(planner, request, insert.getChild(), root, root, false), root);
        }
        throw new WeirException(ErrorCode.NOT_SUPPORTED, "Only a query or an INSERT can run as a job.");
    }

    /** Planned for a sink that takes every kind of change, which Weir's own then replaces. */
    private static ExecNode<?> rootOf(PlannerBase planner, QueryOperation query, @Nullable String stored) {
        return stored == null
                ? Nodes.input(optimize(planner, new CollectModifyOperation(query)))
                : StoredPlans.read(planner, stored);
    }

    private static ExecNode<?> optimize(PlannerBase planner, ModifyOperation operation) {
        var plan = (ExecNodeGraphInternalPlan) planner.compilePlan(List.of(operation));
        ExecNode<?> sink = plan.getExecNodeGraph().getRootNodes().get(0);
        if (!Dialect.isReleased(planner.getTableConfig())) {
            SupportedNodes.require(Nodes.input(sink));
            new PlanRepairs(planner.getTableConfig()).apply(sink);
        }
        return sink;
    }

    /**
     * Turns off what splits an aggregate or batches watermarks, since Weir's operator needs to see each row in its turn,
     * and the other choices of operator that {@link SupportedNodes} does not list.
     */
    private static void configure(TableConfig config, JobRequest request) {
        config.set(OptimizerConfigOptions.TABLE_OPTIMIZER_AGG_PHASE_STRATEGY, AggregatePhaseStrategy.ONE_PHASE);
        config.set(OptimizerConfigOptions.TABLE_OPTIMIZER_DISTINCT_AGG_SPLIT_ENABLED, false);
        config.set(ExecutionConfigOptions.TABLE_EXEC_MINIBATCH_ENABLED, false);
        config.set(ExecutionConfigOptions.TABLE_EXEC_ASYNC_STATE_ENABLED, false);
        config.set(ExecutionConfigOptions.UNBOUNDED_OVER_VERSION, 2);
        config.set(OptimizerConfigOptions.TABLE_OPTIMIZER_MULTI_JOIN_ENABLED, false);
        config.set(
                OptimizerConfigOptions.TABLE_OPTIMIZER_DELTA_JOIN_STRATEGY,
                OptimizerConfigOptions.DeltaJoinStrategy.NONE);
        config.set(PipelineOptions.OBJECT_REUSE, true);
        config.set(PipelineOptions.OPERATOR_CHAINING, true);
        config.setPlannerConfig(
                OptimizerProgram.of(config, request.extent(), request.purpose() == JobRequest.Purpose.TABLE));
    }
}
