package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalCalc;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalOverAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalOverAggregate;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;
import org.apache.flink.table.planner.plan.utils.ChangelogPlanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives each different {@code OVER} of a select list a step of its own, since Flink's operator has one frame. That
 * lets {@code LAG} go by rows. In the frame that Flink gives it, all rows of one time get the same answer.
 */
public final class OverProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    /** These keep all that they know in a value, so the operator can keep one for each row. */
    private static final Set<String> IN_ANY_ORDER = Set.of("SUM", "$SUM0", "COUNT", "AVG", "MIN", "MAX");

    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return Trees.bottomUp(
                root,
                node -> node instanceof Project project && project.containsOver() ? split(byRows(project)) : node);
    }

    private static Project byRows(Project project) {
        RexBuilder rex = project.getCluster().getRexBuilder();
        return (Project) project.accept(new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                return over.isA(SqlKind.LAG)
                        ? Rels.over(
                                rex,
                                over,
                                over.getWindow().partitionKeys,
                                RexWindowBounds.UNBOUNDED_PRECEDING,
                                RexWindowBounds.CURRENT_ROW,
                                true)
                        : over;
            }
        });
    }

    /** Moves the calls of the first frame to a step beneath, until one frame is left. */
    private static RelNode split(Project project) {
        RelNode input = project.getInput();
        List<RexNode> beneath = new ArrayList<>(Rels.columns(input));
        List<RexNode> above = new RexShuttle() {
            private @Nullable RexWindow first;

            @Override
            public RexNode visitOver(RexOver over) {
                first = Objects.requireNonNullElse(first, over.getWindow());
                if (!over.getWindow().equals(first)) {
                    return over;
                }
                beneath.add(over);
                return new RexInputRef(beneath.size() - 1, over.getType());
            }
        }.apply(project.getProjects());
        if (!RexOver.containsOver(above, null)) {
            return project;
        }
        List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
        while (names.size() < beneath.size()) {
            names.add("$over");
        }
        RelNode step =
                LogicalProject.create(input, List.of(), beneath, SqlValidatorUtil.uniquify(names, true), Set.of());
        return split(project.copy(project.getTraitSet(), step, above, project.getRowType()));
    }

    /** Calcite names the results of every OVER alike, so one above another has a name twice, as has what follows. */
    static RelNode withDistinctNames(RelNode plan) {
        return Trees.bottomUp(plan, node -> {
            RelDataType row = node.getRowType();
            if (Util.isDistinct(row.getFieldNames())) {
                return node;
            }
            RelDataType renamed = node.getCluster()
                    .getTypeFactory()
                    .builder()
                    .addAll(row.getFieldList())
                    .uniquify()
                    .build();
            if (node instanceof FlinkLogicalOverAggregate over) {
                return over.copy(over.getTraitSet(), over.getInputs(), renamed, over.groups);
            }
            if (!(node instanceof FlinkLogicalCalc calc)) {
                return node;
            }
            RexProgram old = calc.getProgram();
            return FlinkLogicalCalc.create(
                    calc.getInput(),
                    new RexProgram(
                            old.getInputRowType(),
                            old.getExprList(),
                            old.getProjectList(),
                            old.getCondition(),
                            renamed));
        });
    }

    /**
     * Ordered by a column other than time, Flink's operator fails on a ROWS frame whose rows come out of order,
     * shares one set of seen values among all rows, and takes back every copy of a row when one is withdrawn.
     */
    public static RelNode refuseFaultyOrders(RelNode plan) {
        if (plan instanceof StreamPhysicalOverAggregate over) {
            for (Window.Group frame : over.logicWindow().groups) {
                boolean byTime = frame.orderKeys.getKeys().stream()
                        .allMatch(key -> FlinkTypeFactory.isTimeIndicatorType(
                                Rels.column(over.getInput(), key).getType()));
                boolean isPlain = !frame.isRows
                        && frame.aggCalls.stream()
                                .allMatch(call -> !call.distinct
                                        && IN_ANY_ORDER.contains(
                                                call.getOperator().getName()));
                if (!byTime && !(isPlain && ChangelogPlanUtils.inputInsertOnly(over))) {
                    throw new WeirException(
                                    ErrorCode.NOT_SUPPORTED,
                                    isPlain
                                            ? "OVER can't take rows that are updated."
                                            : "OVER with ROWS, DISTINCT or this function must be ordered by the time column.")
                            .withHint("Store the rows in a materialized table, and write the OVER in a PostgreSQL view"
                                    + " over that.")
                            .near("OVER");
                }
            }
        }
        plan.getInputs().forEach(OverProgram::refuseFaultyOrders);
        return plan;
    }
}
