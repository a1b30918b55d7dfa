package dev.weir.planner.window;

import dev.weir.engine.window.Firing;
import dev.weir.engine.window.WindowShape;
import java.util.List;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeConfig;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeContext;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecNode;
import org.apache.flink.table.runtime.groupwindow.NamedWindowProperty;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** The plan node that becomes Weir's window operator. */
public final class WindowAggregateNode extends ExecNodeBase<RowData> implements StreamExecNode<RowData> {
    public WindowAggregateNode(
            ReadableConfig config,
            int[] grouping,
            AggregateCall[] calls,
            WindowShape shape,
            int timeColumn,
            LogicalType timeType,
            NamedWindowProperty[] properties,
            int traceColumn,
            Firing firing,
            boolean countsCorrections,
            boolean setsFaultsAside,
            InputProperty input,
            RowType outputType,
            String description) {
        super(
                ExecNodeContext.newNodeId(),
                new ExecNodeContext("weir-window-aggregate_1"),
                new Configuration(),
                List.of(input),
                outputType,
                description);
    }

    @Override
    protected Transformation<RowData> translateToPlanInternal(PlannerBase planner, ExecNodeConfig config) {
        throw new UnsupportedOperationException("The window operator is not built yet.");
    }
}
