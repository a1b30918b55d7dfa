package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.GuardedCall;
import dev.weir.engine.operator.calc.LedgerTap;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.flink.PrivateField;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexPatternFieldRef;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.MatchSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.runtime.typeutils.TypeCheckUtils;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the rows on which the expressions within one stock operator fail: those of a join, a lookup, a table
 * function's arguments or {@code MATCH_RECOGNIZE}. A condition that fails does not hold.
 */
final class Guards {
    private static final Set<SqlKind> LOGIC = EnumSet.of(
            SqlKind.AND, SqlKind.OR, SqlKind.NOT, SqlKind.IS_NULL, SqlKind.IS_NOT_NULL, SqlKind.IS_TRUE, SqlKind.FINAL);

    private final RewriteContext context;
    private final Calcs calcs;
    private final String source;
    private boolean needsTap;
    private @Nullable Calc measures;

    /** Changes the node in place. What stands for it in the new plan must then go through {@link #after}. */
    Guards(RewriteContext context, ExecNode<?> node) {
        this.context = context;
        calcs = new Calcs(context);
        source = context.plan().soleSource(node);
        JoinSpec join = Joins.specOf(node);
        if (join != null) {
            guardCondition(join, NodeFields.NON_EQUI_CONDITION, Joins.pairColumns(node));
            if (node instanceof StreamExecTemporalJoin) {
                requireKeys(node, join);
            }
        } else if (node instanceof StreamExecLookupJoin lookup) {
            guardLookup(lookup);
        } else if (node instanceof StreamExecCorrelate) {
            guardCorrelate(node);
        } else {
            guardMatch(node);
        }
    }

    Rewritten after(Rewritten rows) {
        ExecNode<?> node = rows.node();
        if (needsTap) {
            node = WeirNode.chained("LedgerTap", Nodes.rowType(node), node, planner -> new LedgerTap());
        }
        if (measures != null) {
            node = calcs.guard(measures, Rewritten.untraced(node), null, "Calc(measures)", source);
        }
        return new Rewritten(node, rows.traced());
    }

    /** Flink's as-of join lets a NULL key match a NULL key. */
    private void requireKeys(ExecNode<?> node, JoinSpec join) {
        RexBuilder rex = context.rex();
        List<RexNode> terms = new ArrayList<>();
        for (int key : Joins.strictKeys(join, join.getLeftKeys())) {
            terms.add(rex.makeCall(
                    SqlStdOperatorTable.IS_NOT_NULL, Calc.reference(context.types(), Nodes.rowType(node), key)));
        }
        join.getNonEquiCondition().ifPresent(terms::add);
        NodeFields.NON_EQUI_CONDITION.set(join, RexUtil.composeConjunction(rex, terms, true));
    }

    private void guardLookup(StreamExecLookupJoin node) {
        context.inputs().weirSource(node).ifPresent(table -> {
            table.lookUpFor(context.job(), context.setsBadRowsAside());
            needsTap = true;
        });
        guardCondition(node, NodeFields.PRE_FILTER_CONDITION, Nodes.rowType(Nodes.input(node)));
        guardCondition(node, NodeFields.REMAINING_JOIN_CONDITION, Nodes.rowType(node));
        List<RexNode> projection = NodeFields.PROJECTION_ON_TEMPORAL_TABLE.orNull(node);
        if (projection == null) {
            return;
        }
        // A row of the table on which the projection would fail is filtered out first.
        RexBuilder rex = context.rex();
        List<RexNode> terms =
                new ArrayList<>(RelOptUtil.conjunctions(NodeFields.FILTER_ON_TEMPORAL_TABLE.orNull(node)));
        projection.stream()
                .filter(Guards::canFail)
                .map(column -> rex.makeCall(
                        SqlStdOperatorTable.OR,
                        rex.makeCall(SqlStdOperatorTable.IS_NULL, column),
                        rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, column)))
                .forEach(terms::add);
        NodeFields.FILTER_ON_TEMPORAL_TABLE.set(node, RexUtil.composeConjunction(rex, terms, true));
        NodeFields.PROJECTION_ON_TEMPORAL_TABLE.set(
                node, context.exactArithmetic().apply(projection));
        var table = node.getTemporalTableSourceSpec()
                .getTemporalTable(context.planner().getFlinkContext(), context.types());
        guardCondition(
                node, NodeFields.FILTER_ON_TEMPORAL_TABLE, FlinkTypeFactory.toLogicalRowType(table.getRowType()));
    }

    private void guardCorrelate(ExecNode<?> node) {
        RowType input = Nodes.rowType(Nodes.input(node));
        List<RowType.RowField> added = Nodes.rowType(node).getFields();
        guardCondition(node, NodeFields.CONDITION, new RowType(added.subList(input.getFieldCount(), added.size())));
        RexCall call = NodeFields.INVOCATION.of(node);
        List<RexNode> arguments = call.getOperands().stream()
                .map(argument -> guarded(argument, reads(input, RexInputRef::new)))
                .toList();
        NodeFields.INVOCATION.set(node, call.clone(call.getType(), arguments));
    }

    private void guardMatch(ExecNode<?> node) {
        MatchSpec match = NodeFields.MATCH_SPEC.of(node);
        RowType input = Nodes.rowType(Nodes.input(node));
        var definitions = new LinkedHashMap<>(match.getPatternDefinitions());
        definitions.replaceAll((name, condition) ->
                holds(condition, reads(input, (column, type) -> new RexPatternFieldRef("*", column, type))));
        NodeFields.PATTERN_DEFINITIONS.set(match, definitions);
        if (match.getMeasures().values().stream().anyMatch(Guards::canFail)) {
            takeMeasures(node, match);
        }
    }

    /** Leaves the operator only what the measures read, so that a filter after it can set a match aside whole. */
    private void takeMeasures(ExecNode<?> node, MatchSpec match) {
        RowType output = Nodes.rowType(node);
        int keys = match.getPartition().getFieldIndices().length;
        OperatorReads reads = reads(new RowType(output.getFields().subList(0, keys)), RexInputRef::new);
        List<RexNode> projection = new ArrayList<>(reads.values());
        output.getFieldNames().stream()
                .skip(keys)
                .map(name ->
                        Objects.requireNonNull(match.getMeasures().get(name)).accept(reads))
                .forEach(projection::add);
        Map<String, RexNode> left = new LinkedHashMap<>();
        for (int i = keys; i < reads.values().size(); i++) {
            left.put(reads.type().getFieldNames().get(i), guarded(reads.values().get(i), new OperatorReads()));
        }
        NodeFields.MEASURES.set(match, left);
        Nodes.setRowType(node, reads.type());
        measures = new Calc(projection, null, output);
    }

    private void guardCondition(Object owner, PrivateField<RexNode> property, RowType row) {
        RexNode condition = property.orNull(owner);
        if (condition != null) {
            property.set(owner, holds(condition, reads(row, RexInputRef::new)));
        }
    }

    private RexNode holds(RexNode condition, OperatorReads shown) {
        RexNode guarded = guarded(condition, shown);
        return canFail(condition) ? context.rex().makeCall(SqlStdOperatorTable.IS_TRUE, guarded) : guarded;
    }

    /** Every column of a row, by which it is shown if it fails. A processing time holds nothing. */
    private OperatorReads reads(RowType row, BiFunction<Integer, RelDataType, RexNode> reference) {
        var reads = new OperatorReads();
        for (int i = 0; i < row.getFieldCount(); i++) {
            LogicalType type = row.getTypeAt(i);
            if (!TypeCheckUtils.isProcTime(type)) {
                reads.add(
                        reference.apply(i, context.types().createFieldTypeFromLogicalType(type)),
                        row.getFieldNames().get(i));
            }
        }
        return reads;
    }

    private RexNode guarded(RexNode expression, OperatorReads reads) {
        if (!canFail(expression)) {
            return expression.accept(context.exactArithmetic());
        }
        if (expression instanceof RexCall call && OperatorReads.isRead(call)) {
            return call.clone(
                    call.getType(),
                    call.getOperands().stream()
                            .map(operand -> guarded(operand, new OperatorReads()))
                            .toList());
        }
        needsTap = true;
        LogicalType result = FlinkTypeFactory.toLogicalType(expression.getType());
        // With a condition, since the generator refuses a projection that changes nothing.
        var calc = new Calc(List.of(expression.accept(reads)), context.rex().makeLiteral(true), RowType.of(result));
        RowType arguments = reads.type();
        var function = new GuardedCall(calcs.compileGuarded(calc, arguments, arguments, source), arguments, result);
        return context.rex()
                .makeCall(
                        context.types().createTypeWithNullability(expression.getType(), true),
                        BridgingSqlFunction.of(
                                context.planner().getFlinkContext(),
                                context.types(),
                                ContextResolvedFunction.anonymous(function)),
                        reads.values().stream()
                                .map(value -> guarded(value, new OperatorReads()))
                                .toList());
    }

    private static boolean canFail(RexNode expression) {
        if (expression instanceof RexFieldAccess field) {
            return canFail(field.getReferenceExpr());
        }
        if (!(expression instanceof RexCall call)) {
            return false;
        }
        boolean comparesLikeWithLike = (call.isA(SqlKind.BINARY_COMPARISON) || call.isA(SqlKind.SEARCH))
                && call.getOperands().stream()
                                .map(operand -> operand.getType().getFamily())
                                .distinct()
                                .count()
                        == 1;
        return !(comparesLikeWithLike || call.isA(LOGIC) || OperatorReads.isRead(call))
                || call.getOperands().stream().anyMatch(Guards::canFail);
    }
}
