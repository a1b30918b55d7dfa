package dev.weir.planner.rule;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.operator.window.WindowOperator;
import dev.weir.engine.operator.window.WindowSpec;
import dev.weir.engine.state.KeyColumns;
import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.Firing;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.OperatorIds;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecEdge;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeConfig;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeContext;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecNode;
import org.apache.flink.table.planner.utils.TableConfigUtils;
import org.apache.flink.table.runtime.groupwindow.RowtimeAttribute;
import org.apache.flink.table.runtime.groupwindow.WindowEnd;
import org.apache.flink.table.runtime.groupwindow.WindowProperty;
import org.apache.flink.table.runtime.groupwindow.WindowStart;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.table.types.logical.RowType;

/** The plan node that becomes a {@link WindowOperator}. The operator ids of 0.1.0 have its name in them. */
public final class WindowAggregateNode extends ExecNodeBase<RowData>
        implements StreamExecNode<RowData>, OperatorIds.HasRole {
    private final Aggregation aggregation;
    private final ZoneId zone;
    private final Firing firing;
    private final WindowSpec.Accounting accounting;

    public WindowAggregateNode(
            Aggregation aggregation,
            ReadableConfig config,
            Firing firing,
            WindowSpec.Accounting accounting,
            RowType outputType,
            String description) {
        super(
                ExecNodeContext.newNodeId(),
                new ExecNodeContext("weir-window-aggregate_1"),
                new Configuration(),
                List.of(InputProperty.DEFAULT),
                outputType,
                description);
        this.aggregation = aggregation;
        this.zone = TimeWindowUtil.getShiftTimeZone(aggregation.timeType(), TableConfigUtils.getLocalTimeZone(config));
        this.firing = firing;
        this.accounting = accounting;
    }

    private static WindowSpec.Property propertyOf(WindowProperty property) {
        if (property instanceof WindowStart) {
            return WindowSpec.Property.START;
        }
        if (property instanceof SessionStart) {
            return WindowSpec.Property.START_INSTANT;
        }
        if (property instanceof WindowEnd) {
            return WindowSpec.Property.END;
        }
        return property instanceof RowtimeAttribute
                ? WindowSpec.Property.EVENT_TIME
                : WindowSpec.Property.PROCESSING_TIME;
    }

    @Override
    public String role() {
        return OperatorIds.MAIN;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Transformation<RowData> translateToPlanInternal(PlannerBase planner, ExecNodeConfig config) {
        ExecEdge edge = getInputEdges().get(0);
        WindowSpec spec = spec(planner, config, (RowType) edge.getOutputType());
        Transformation<RowData> input = (Transformation<RowData>) edge.translateToPlan(planner);
        int parallelism = input.getParallelism() == ExecutionConfig.PARALLELISM_DEFAULT
                ? planner.getExecEnv().getParallelism()
                : input.getParallelism();
        // Flink's own exchange would not send a row to the subtask that has its shard.
        while (input instanceof PartitionTransformation) {
            input = (Transformation<RowData>) input.getInputs().get(0);
        }
        if (parallelism > 1) {
            input = new PartitionTransformation<>(
                    input,
                    new KeyGroupStreamPartitioner<>(
                            new Sharding(spec.grouping()),
                            KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM));
        }
        OneInputTransformation<RowData, RowData> window = new OneInputTransformation<>(
                input,
                createTransformationName(config),
                new WindowOperator(spec),
                InternalTypeInfo.of(getOutputType()),
                parallelism,
                /* parallelismConfigured= */ false);
        window.setDescription(createTransformationDescription(config));
        window.setStateKeySelector(new Sharding(spec.grouping()));
        window.setStateKeyType(Types.INT);
        return window;
    }

    private WindowSpec spec(PlannerBase planner, ExecNodeConfig config, RowType input) {
        AggregateSpecs specs = new AggregateSpecs(planner, config, input, aggregation.shape());
        List<RowType.RowField> columns = ((RowType) getOutputType()).getFields();
        List<AggregateSpec> aggregates = new ArrayList<>();
        for (AggregateCall call : aggregation.calls()) {
            aggregates.add(specs.of(call, columns.get(aggregation.grouping().length + aggregates.size())));
        }
        return new WindowSpec(
                new KeyColumns(
                        input, Arrays.stream(aggregation.grouping()).boxed().toList()),
                aggregation.shape(),
                new WindowSpec.Time(aggregation.timeColumn(), zone, aggregation.usesClock()),
                firing,
                aggregates,
                Arrays.stream(aggregation.properties())
                        .map(named -> propertyOf(named.getProperty()))
                        .toList(),
                accounting);
    }
}
