package dev.weir.planner.analyze;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.calc.EqualKeys;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WindowShapes;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.planner.calcite.RexTableArgCall;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeMetadata;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.SortSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecAsyncCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecAsyncCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExpand;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLimit;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMatch;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMultiJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecProcessTableFunction;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecSort;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecSortLimit;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalSort;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecUnion;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecValues;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.planner.utils.ShortcutUtils;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;
import org.apache.flink.table.runtime.operators.rank.ConstantRankRange;
import org.apache.flink.table.runtime.operators.rank.RankType;

/**
 * The plan nodes that a job may contain, each with the forms of it that keep the promise. Tests hold every entry to
 * that, and anything else is refused.
 */
public final class SupportedNodes {
    @FunctionalInterface
    private interface Check {
        void require(ExecNode<?> node);
    }

    /** Those that need {@code OVER}, and that Flink gets right on a stream. Its ranks ignore ties. */
    private static final Set<SqlKind> ORDERED_FUNCTIONS =
            EnumSet.of(SqlKind.ROW_NUMBER, SqlKind.LAG, SqlKind.FIRST_VALUE, SqlKind.LAST_VALUE);

    private static final Check ANY_FORM = node -> {};

    private static final Map<Class<?>, Check> LIST = Map.ofEntries(
            Map.entry(StreamExecTableSourceScan.class, ANY_FORM),
            Map.entry(StreamExecChangelogNormalize.class, ANY_FORM),
            Map.entry(StreamExecValues.class, ANY_FORM),
            Map.entry(StreamExecCalc.class, ANY_FORM),
            Map.entry(StreamExecExchange.class, ANY_FORM),
            Map.entry(StreamExecUnion.class, ANY_FORM),
            Map.entry(StreamExecExpand.class, ANY_FORM),
            Map.entry(StreamExecCorrelate.class, ANY_FORM),
            Map.entry(StreamExecProcessTableFunction.class, SupportedNodes::tableFunction),
            Map.entry(StreamExecWindowTableFunction.class, ANY_FORM),
            Map.entry(StreamExecWindowAggregate.class, SupportedNodes::requireWindowInEveryRow),
            Map.entry(StreamExecGroupWindowAggregate.class, ANY_FORM),
            Map.entry(StreamExecGroupAggregate.class, ANY_FORM),
            Map.entry(StreamExecWindowRank.class, SupportedNodes::windowTopN),
            Map.entry(StreamExecWindowDeduplicate.class, SupportedNodes::perWindow),
            Map.entry(StreamExecWindowJoin.class, SupportedNodes::perWindow),
            Map.entry(StreamExecRank.class, SupportedNodes::topN),
            Map.entry(StreamExecSortLimit.class, SupportedNodes::topN),
            Map.entry(StreamExecLimit.class, SupportedNodes::topN),
            Map.entry(StreamExecDeduplicate.class, ANY_FORM),
            Map.entry(StreamExecTemporalSort.class, ANY_FORM),
            Map.entry(StreamExecOverAggregate.class, SupportedNodes::over),
            Map.entry(StreamExecMatch.class, ANY_FORM),
            Map.entry(StreamExecJoin.class, ANY_FORM),
            Map.entry(StreamExecIntervalJoin.class, SupportedNodes::intervalJoin),
            Map.entry(StreamExecTemporalJoin.class, SupportedNodes::asOfJoin),
            Map.entry(StreamExecLookupJoin.class, SupportedNodes::lookup));

    private SupportedNodes() {}

    /** As stored plans name them, less the prefix that they share. */
    public static List<String> names() {
        return LIST.keySet().stream()
                .map(node -> node.getAnnotationsByType(ExecNodeMetadata.class)[0]
                        .name()
                        .replace("stream-exec-", ""))
                .toList();
    }

    public static void require(ExecNode<?> root) {
        for (ExecNode<?> node : Nodes.upstream(root)) {
            Check check = LIST.get(node.getClass());
            if (check == null) {
                throw unlisted(node);
            }
            check.require(node);
            HeldBackTimes.refuse(node);
        }
    }

    private static WeirException unlisted(ExecNode<?> node) {
        if (node instanceof StreamExecSort) {
            return refusal(
                    "ORDER",
                    "Rows can be put in this order only at the end of a SELECT.",
                    "Leave the ORDER BY out and sort when you read the result, or add a LIMIT.");
        }
        if (node instanceof StreamExecMultiJoin) {
            return refusal("MULTI_JOIN", "The MULTI_JOIN hint is not supported.", "Leave it out.");
        }
        if (node instanceof StreamExecAsyncCalc || node instanceof StreamExecAsyncCorrelate) {
            return refusal(
                    "SELECT",
                    "A query can't call an asynchronous function.",
                    "Write it as a plain scalar or table function.");
        }
        return refusal(
                "SELECT",
                "Weir can't vouch for the step \"" + node.getDescription().split("\\(", 2)[0] + "\" of this query.",
                "The SQL reference lists the windows, joins and functions that a query can use.");
    }

    private static void topN(ExecNode<?> node) {
        RankType type = NodeFields.RANK_TYPE.of(node);
        if (type != RankType.ROW_NUMBER) {
            throw refusal(
                    type.name(),
                    "A Top-N can't be numbered by " + type + "().",
                    "Use ROW_NUMBER(), with an ORDER BY that settles ties.");
        }
        if (!(NodeFields.RANK_RANGE.of(node) instanceof ConstantRankRange range)
                || range.getRankEnd() == Long.MAX_VALUE) {
            throw refusal(
                    node instanceof StreamExecLimit || node instanceof StreamExecSortLimit ? "OFFSET" : "ROW_NUMBER",
                    "A Top-N needs a constant for its last rank.",
                    "Bound the rank as in rn <= 10, or give a LIMIT.");
        }
    }

    private static void windowTopN(ExecNode<?> node) {
        topN(node);
        perWindow(node);
    }

    private static void perWindow(ExecNode<?> node) {
        if (!WindowShapes.attached(node).get(0).isRowtime()) {
            boolean joins = node instanceof StreamExecWindowJoin;
            throw refusal(
                    joins ? "JOIN" : "ROW_NUMBER",
                    (joins ? "A window join" : "A Top-N or a deduplication for each window") + " needs event time.",
                    "Make the windows by the column of the WATERMARK.");
        }
        requireWindowInEveryRow(node);
    }

    private static void requireWindowInEveryRow(ExecNode<?> node) {
        List<WindowAttachedWindowingStrategy> windows = WindowShapes.attached(node);
        for (int i = 0; i < windows.size(); i++) {
            requireWindowInEveryRow(Nodes.inputs(node).get(i), windows.get(i));
        }
    }

    /** Flink takes both sides' bounds for the window of an outer join's row, though one side's may be NULL. */
    private static void requireWindowInEveryRow(ExecNode<?> rows, WindowAttachedWindowingStrategy windows) {
        if (Stream.of(windows.getWindowStart(), windows.getWindowEnd())
                        .anyMatch(bound -> Nodes.rowType(rows).getTypeAt(bound).isNullable())
                && Nodes.upstream(rows).stream()
                        .filter(StreamExecWindowJoin.class::isInstance)
                        .map(Joins::specOf)
                        .anyMatch(join -> join != null && join.getJoinType().isOuter())) {
            throw refusal(
                    "JOIN",
                    "These window_start and window_end are NULL in the rows that the outer join pads.",
                    "Use those of the side that is always there, or COALESCE of both sides'.");
        }
    }

    private static void over(ExecNode<?> node) {
        OverSpec.GroupSpec frame = NodeFields.OVER_SPEC.of(node).getGroups().get(0);
        for (AggregateCall call : frame.getAggCalls()) {
            SqlAggFunction function = call.getAggregation();
            if (function.requiresOver() && !ORDERED_FUNCTIONS.contains(function.getKind())) {
                throw refusal(
                        function.getName(),
                        function.getName() + " can't be worked out as rows come.",
                        "OVER takes aggregates, ROW_NUMBER, LAG, FIRST_VALUE and LAST_VALUE.");
            }
        }
        SortSpec order = frame.getSort();
        if (order.getFieldSize() != 1
                || !order.getAscendingOrders()[0]
                || EqualKeys.isNeededFor(Nodes.rowType(node).getTypeAt(order.getFieldIndices()[0]))
                || !frame.getUpperBound().isCurrentRow()) {
            throw refusal(
                    "OVER",
                    "OVER needs an ascending ORDER BY of one column that is not a FLOAT or a DOUBLE, and a frame that ends at the current row.",
                    "For a Top-N, filter ROW_NUMBER() with <= in an outer query. For anything else, keep the rows in a materialized table, and write the OVER in the query that reads it.");
        }
    }

    /** Flink's own such functions, and its sorting of their input, account for no late or corrected row. */
    private static void tableFunction(ExecNode<?> node) {
        RexCall call = NodeFields.INVOCATION.of(node);
        String name = call.getOperator().getName();
        if (ShortcutUtils.unwrapFunctionDefinition(call) instanceof BuiltInFunctionDefinition) {
            throw refusal(
                    name, name + " is not supported.", "Read or write changes in a format such as 'debezium-json'.");
        }
        if (call.getOperands().stream()
                .anyMatch(operand -> operand instanceof RexTableArgCall table && table.getOrderKeys().length > 0)) {
            throw refusal(
                    "ORDER",
                    "A function's table can't have an ORDER BY.",
                    "Leave it out, and pass the time column as on_time.");
        }
    }

    private static void intervalJoin(ExecNode<?> node) {
        FlinkJoinType type = Joins.intervalOf(node).getJoinSpec().getJoinType();
        if (type == FlinkJoinType.SEMI || type == FlinkJoinType.ANTI) {
            throw refusal(
                    "SELECT",
                    "A subquery of EXISTS or IN can't compare two event times.",
                    "Use an interval join: a LEFT JOIN and IS NULL find the rows with no partner.");
        }
    }

    private static void asOfJoin(ExecNode<?> node) {
        if (NodeFields.RIGHT_TIME_ATTRIBUTE_INDEX.of(node) < 0) {
            throw refusal(
                    "SYSTEM_TIME",
                    "Only an ordinary table can be joined as of the processing time.",
                    "Join this one FOR SYSTEM_TIME AS OF the event time.");
        }
    }

    private static void lookup(ExecNode<?> node) {
        if (NodeFields.ASYNC_LOOKUP_OPTIONS.orNull(node) != null || NodeFields.UPSERT_MATERIALIZE.of(node)) {
            throw refusal("SYSTEM_TIME", "A lookup can't be asynchronous or keep state.", "Leave out its hints.");
        }
    }

    private static WeirException refusal(String word, String message, String hint) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, message)
                .withHint(hint)
                .near(word);
    }
}
