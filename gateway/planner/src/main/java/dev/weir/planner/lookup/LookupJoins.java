package dev.weir.planner.lookup;

import dev.weir.engine.reader.Extent;
import dev.weir.planner.flink.PlannerFields;
import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.nodes.calcite.WindowAggregate;
import org.apache.flink.table.planner.plan.optimize.program.FlinkChainedProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkStreamProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;
import org.apache.flink.table.planner.plan.utils.TemporalJoinUtil;
import scala.Tuple2;

/**
 * Makes a plain join from a stream to an ordinary table a lookup join, so that each row meets the table as it is then,
 * and keeps its event time. A job that only answers over the rows present now scans the table, which is faster, unless
 * it needs that event time.
 */
public final class LookupJoins {
    private LookupJoins() {}

    /**
     * Adds its steps to Flink's optimizer.
     *
     * @param check is shown the plan as soon as it has its lookups
     */
    public static void install(
            FlinkChainedProgram<StreamOptimizeContext> program, Extent extent, Consumer<RelNode> check) {
        // By now a comma join has its condition, and no connector has yet taken a filter for itself.
        FlinkOptimizeProgram<StreamOptimizeContext> step = (plan, context) -> apply(plan, extent, check);
        PlannerFields.PROGRAMS
                .of(program.get(FlinkStreamProgram.PREDICATE_PUSHDOWN()).get())
                .add(1, new Tuple2<>(step, "look up tables"));
        program.addBefore(
                FlinkStreamProgram.TIME_INDICATOR(),
                "lookup_conditions",
                (plan, context) -> LookupConditions.protect(plan));
        if (extent instanceof Extent.AsDeclared) {
            program.addLast("changing_lookups", (plan, context) -> FrozenInputs.refuseLookupsOfChangingRows(plan));
        }
    }

    private static RelNode apply(RelNode plan, Extent extent, Consumer<RelNode> check) {
        boolean live = Scans.anyLive(plan);
        WindowedLookups.teach(plan.getCluster());
        RelNode rewritten = rewrite(plan, (live && !(extent instanceof Extent.PresentRows)) || Scans.anyReplayed(plan));
        if (live && extent instanceof Extent.AsDeclared) {
            FrozenInputs.refuse(rewritten);
        }
        check.accept(rewritten);
        return rewritten;
    }

    /** @param wanted whether plain joins are to become lookups here */
    private static RelNode rewrite(RelNode node, boolean wanted) {
        if (wanted && node instanceof Join join && InnerJoins.hasTable(join)) {
            Optional<RelNode> lookups = InnerJoins.withLookups(
                    join,
                    Scans.anyLive(join) ? Scans::anyLive : Scans::anyStream,
                    input -> rewrite(input, passesOn(join, input)));
            if (lookups.isPresent()) {
                return lookups.get();
            }
        }
        List<RelNode> inputs = node.getInputs().stream()
                .map(input -> rewrite(input, (wanted && passesOn(node, input)) || needsTime(node, input)))
                .toList();
        RelNode same = inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
        return same instanceof Join join ? asWritten(join, wanted).orElse(join) : same;
    }

    /** A live join keeps the rows of a side that has ended, and would keep with them what they had looked up. */
    private static boolean passesOn(RelNode node, RelNode input) {
        return !(node instanceof Join) || Scans.anyLive(input) || !Scans.anyLive(node);
    }

    private static boolean needsTime(RelNode node, RelNode input) {
        if (node instanceof Window over) {
            // Flink ranks and deduplicates by any column.
            return over.groups.stream()
                    .anyMatch(group -> group.orderKeys.getKeys().stream().anyMatch(key -> isTime(input, key))
                            && !group.aggCalls.stream().allMatch(call -> call.isA(SqlKind.ROW_NUMBER)));
        }
        return node instanceof TableFunctionScan
                || node instanceof WindowAggregate
                || node instanceof Match
                || (node instanceof Join join
                        && TemporalJoinUtil.containsInitialTemporalJoinCondition(join.getCondition()));
    }

    private static boolean isTime(RelNode node, int column) {
        return FlinkTypeFactory.isTimeIndicatorType(
                node.getRowType().getFieldList().get(column).getType());
    }

    /** An outer join that keeps the stream's rows, or a join with {@code FOR SYSTEM_TIME AS OF}. */
    private static Optional<RelNode> asWritten(Join join, boolean wanted) {
        JoinRelType type = join.getJoinType();
        boolean mirrored = type == JoinRelType.RIGHT;
        RelNode stream = mirrored ? join.getRight() : join.getLeft();
        RelNode table = mirrored ? join.getLeft() : join.getRight();
        boolean applies = InnerJoins.isLookedUp(table)
                ? type == JoinRelType.INNER || type == JoinRelType.LEFT
                : wanted && (type == JoinRelType.LEFT || mirrored) && Scans.anyStream(stream);
        if (!applies || !Scans.isTable(Scans.selectAt(table).input())) {
            return Optional.empty();
        }
        int width = Rels.width(stream);
        List<RexNode> order = inOrder(Rels.columns(stream), Rels.shift(Rels.columns(table), width), mirrored);
        List<RexNode> on = Rels.inline(RelOptUtil.conjunctions(join.getCondition()), order);
        return Optional.of(new Lookup(stream, table, on, mirrored ? JoinRelType.LEFT : type, join.getHints()))
                .filter(Lookup::isPossible)
                .map(Lookup::build)
                .map(rows -> new Select(rows, Rels.inline(order, Rels.columns(rows)), List.of())
                        .build(join.getRowType().getFieldNames()));
    }

    private static List<RexNode> inOrder(List<RexNode> stream, List<RexNode> table, boolean mirrored) {
        return mirrored ? Rels.concat(table, stream) : Rels.concat(stream, table);
    }
}
