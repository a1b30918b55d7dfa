package dev.weir.planner.graph;

import java.util.Collections;
import java.util.List;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeConfig;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeContext;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecNode;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;

/** A plan node for one of Weir's own steps. Its work is put off until the job is built, which EXPLAIN never does. */
public final class WeirNode extends ExecNodeBase<RowData> implements StreamExecNode<RowData>, OperatorIds.HasRole {
    @FunctionalInterface
    public interface Translation {
        Transformation<RowData> translate(PlannerBase planner, List<Transformation<RowData>> inputs);
    }

    @FunctionalInterface
    public interface OperatorMaker {
        OneInputStreamOperator<RowData, RowData> make(PlannerBase planner);
    }

    private final Translation translation;
    private String role;

    private WeirNode(String description, RowType outputType, int inputCount, Translation translation) {
        super(
                ExecNodeContext.newNodeId(),
                new ExecNodeContext("weir_1"),
                new Configuration(),
                Collections.nCopies(inputCount, InputProperty.DEFAULT),
                outputType,
                description);
        this.translation = translation;
        role = description.split("\\(", 2)[0];
    }

    public static WeirNode of(
            String description, RowType outputType, List<ExecNode<?>> inputs, Translation translation) {
        WeirNode node = new WeirNode(description, outputType, inputs.size(), translation);
        Nodes.connect(node, inputs);
        return node;
    }

    /** One operator, chained to its input. The description starts with its name. */
    public static WeirNode chained(String description, RowType outputType, ExecNode<?> input, OperatorMaker maker) {
        return of(
                description,
                outputType,
                List.of(input),
                (planner, inputs) -> new OneInputTransformation<>(
                        inputs.get(0),
                        description.split("\\(", 2)[0],
                        maker.make(planner),
                        InternalTypeInfo.of(outputType),
                        inputs.get(0).getParallelism(),
                        false));
    }

    /** A step with state must be given its role, which is part of its id. That of any other is its name. */
    public WeirNode withRole(String stored) {
        role = stored;
        return this;
    }

    @Override
    public String role() {
        return role;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected Transformation<RowData> translateToPlanInternal(PlannerBase planner, ExecNodeConfig config) {
        return translation.translate(
                planner,
                getInputEdges().stream()
                        .map(edge -> (Transformation<RowData>) edge.translateToPlan(planner))
                        .toList());
    }
}
