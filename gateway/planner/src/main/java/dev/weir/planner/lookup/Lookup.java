package dev.weir.planner.lookup;

import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalSnapshot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;

/**
 * A join from a stream to a table, about to be made a lookup join.
 *
 * @param side selects from the table
 * @param conditions over the stream's columns and then the table side's
 */
record Lookup(RelNode stream, RelNode side, List<RexNode> conditions, JoinRelType type, List<RelHint> hints) {
    LookupKeys keys() {
        Select table = Scans.selectAt(side);
        int width = Rels.width(stream);
        List<RexNode> columns = Rels.concat(Rels.columns(stream), RexUtil.shift(table.columns(), width));
        return LookupKeys.in(
                stream.getCluster().getRexBuilder(),
                Rels.concat(Rels.inline(conditions, columns), RexUtil.shift(table.conditions(), width)),
                width);
    }

    boolean isPossible() {
        return !keys().values().isEmpty();
    }

    /** The result has the stream's columns and then the table side's. */
    RelNode build() {
        return WindowedLookups.beneathTheWindow(this).orElseGet(this::here);
    }

    private RelNode here() {
        RexBuilder rex = stream.getCluster().getRexBuilder();
        Select table = Scans.selectAt(side);
        LookupKeys keys = keys();
        int width = Rels.width(stream);
        // A key that is a column already is not repeated: Flink can't follow a session's key into two columns.
        List<RexNode> columns = Rels.concat(
                        Rels.columns(stream), List.copyOf(keys.values().values()))
                .stream()
                .distinct()
                .toList();
        RelNode left =
                new Select(stream, columns, List.of()).build(stream.getRowType().getFieldNames());

        // The side's own columns are worked out before the join, so that they are NULL where nothing matches.
        List<RexNode> scanned = Rels.columns(table.input());
        RelNode right = LogicalSnapshot.create(
                new Select(table.input(), Rels.concat(table.columns(), scanned), table.conditions())
                        .build(side.getRowType().getFieldNames()),
                processingTime(rex));

        int shown = table.columns().size();
        List<RexNode> found = RexUtil.shift(scanned, Rels.width(left) + shown);
        List<RexNode> on = new ArrayList<>();
        keys.values()
                .forEach((column, value) -> on.add(rex.makeCall(
                        SqlStdOperatorTable.EQUALS,
                        rex.makeInputRef(left, columns.indexOf(value)),
                        found.get(column))));
        List<RexNode> remaining = new ArrayList<>(keys.remaining());
        remaining.removeAll(RexUtil.shift(table.conditions(), width));
        on.addAll(Rels.inline(remaining, Rels.concat(Rels.columns(stream), found)));

        RelNode join = LogicalJoin.create(left, right, hints, RexUtil.composeConjunction(rex, on), Set.of(), type);
        List<RexNode> joined = Rels.columns(join);
        return new Select(
                        join,
                        Rels.concat(
                                joined.subList(0, width), joined.subList(Rels.width(left), Rels.width(left) + shown)),
                        List.of())
                .build(names());
    }

    /** A window function may be about to add its own columns, so the table's can't have their names. */
    private List<String> names() {
        return Stream.concat(
                        stream.getRowType().getFieldNames().stream(),
                        side.getRowType().getFieldNames().stream()
                                .map(name -> name.startsWith("window_") ? "$" + name : name))
                .toList();
    }

    /** Flink asks only that a lookup's time be a processing time of some row. It never evaluates it. */
    private RexNode processingTime(RexBuilder rex) {
        var types = (FlinkTypeFactory) rex.getTypeFactory();
        RelDataType row = types.builder()
                .add("now", types.createProctimeIndicatorType(false))
                .build();
        return rex.makeFieldAccess(rex.makeCorrel(row, stream.getCluster().createCorrel()), 0);
    }
}
