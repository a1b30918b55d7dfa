package dev.weir.planner.graph;

import dev.weir.planner.flink.NodeFields;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A filter and a projection. */
public record Calc(List<RexNode> projection, @Nullable RexNode condition, RowType output) {
    public static Calc of(ExecNode<?> node) {
        return new Calc(NodeFields.PROJECTION.of(node), NodeFields.CONDITION.orNull(node), Nodes.rowType(node));
    }

    /** Passes on the given columns of the input. */
    public static Calc selecting(FlinkTypeFactory types, RowType input, IntStream columns) {
        List<Integer> chosen = columns.boxed().toList();
        return new Calc(
                chosen.stream().map(column -> reference(types, input, column)).toList(),
                null,
                new RowType(chosen.stream().map(input.getFields()::get).toList()));
    }

    public static Calc identity(FlinkTypeFactory types, RowType input) {
        return selecting(types, input, IntStream.range(0, input.getFieldCount()));
    }

    public static RexNode reference(FlinkTypeFactory types, RowType input, int column) {
        return new RexInputRef(column, types.createFieldTypeFromLogicalType(input.getTypeAt(column)));
    }

    public Calc plus(RexNode expression, RowType.RowField field) {
        List<RexNode> longer = new ArrayList<>(projection);
        longer.add(expression);
        return new Calc(longer, condition, Nodes.append(output, List.of(field)));
    }

    public Calc map(RexShuttle shuttle) {
        return new Calc(shuttle.apply(projection), condition == null ? null : condition.accept(shuttle), output);
    }

    public Stream<RexNode> expressions() {
        return Stream.concat(projection.stream(), Stream.ofNullable(condition));
    }

    public boolean onlySelects() {
        return condition == null && projection.stream().allMatch(RexInputRef.class::isInstance);
    }

    public boolean changesNothing(RowType input) {
        return condition == null
                && projection.size() == input.getFieldCount()
                && IntStream.range(0, projection.size())
                        .allMatch(i -> projection.get(i) instanceof RexInputRef ref && ref.getIndex() == i);
    }
}
