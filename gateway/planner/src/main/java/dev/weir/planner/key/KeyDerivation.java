package dev.weir.planner.key;

import dev.weir.engine.window.WindowShape;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.graph.WindowShapes;
import dev.weir.planner.key.RowFacts.WindowColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.PartitionSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExpand;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLimit;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMultiJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecProcessTableFunction;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.runtime.groupwindow.WindowEnd;
import org.apache.flink.table.runtime.groupwindow.WindowStart;
import org.apache.flink.table.runtime.operators.rank.ConstantRankRange;
import org.apache.flink.table.runtime.operators.rank.RankRange;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Works out what makes each node's rows unique. Unlike Flink's own unique keys, it keeps a part that the select list
 * drops, so that the refusal can name it, and it allows for NULL.
 */
public final class KeyDerivation {
    static final String RANK = "the rank";

    /** What Flink calls the column that numbers grouping sets. */
    private static final String GROUPING_ID_PREFIX = "$e";

    private final Map<ExecNode<?>, RowFacts> facts = new HashMap<>();
    private final PlanInputs inputs;
    private final RexBuilder rex;
    private final boolean live;

    public KeyDerivation(ExecNode<?> root, PlanInputs inputs, RexBuilder rex, boolean live) {
        this.inputs = inputs;
        this.rex = rex;
        this.live = live;
        Nodes.upstream(root).forEach(node -> facts.put(node, derive(node)));
    }

    public RowFacts of(ExecNode<?> node) {
        return Optional.ofNullable(facts.get(node)).orElseThrow();
    }

    private RowFacts derive(ExecNode<?> node) {
        if (node instanceof StreamExecTableSourceScan scan) {
            return RowFacts.unknown(changes(inputs.scanned(scan).getChangelogMode()));
        }
        if (node instanceof StreamExecProcessTableFunction) {
            return RowFacts.unknown(changes(Nodes.property(node, "outputChangelogMode")));
        }
        List<RowFacts> given = Nodes.inputs(node).stream().map(this::of).toList();
        if (given.size() == 1) {
            return deriveFrom(node, given.get(0));
        }
        if (node instanceof StreamExecJoin || node instanceof StreamExecWindowJoin) {
            return JoinFacts.of(node, Nodes.<JoinSpec>property(node, "joinSpec"), given.get(0), given.get(1));
        }
        if (node instanceof StreamExecTemporalJoin) {
            return given.get(0);
        }
        return RowFacts.unknown(
                node instanceof StreamExecMultiJoin || given.stream().anyMatch(RowFacts::changes));
    }

    private RowFacts deriveFrom(ExecNode<?> node, RowFacts input) {
        Optional<Aggregation> aggregation = Aggregation.of(node);
        if (aggregation.isPresent()) {
            return aggregated(node, aggregation.get(), input);
        }
        if (node instanceof StreamExecExchange) {
            return input;
        }
        if (node instanceof StreamExecCalc) {
            return new CalcFacts(Calc.of(node), rex).after(input);
        }
        if (node instanceof StreamExecWindowTableFunction) {
            WindowShape shape = WindowShapes.of(
                    Nodes.<WindowingStrategy>property(node, "windowingStrategy").getWindow());
            int start = Nodes.width(Nodes.input(node));
            return input.withKey(null).withWindow(new WindowColumns(shape, List.of(start), List.of(start + 1)));
        }
        if (node instanceof StreamExecWindowDeduplicate) {
            return perWindow(node, input, named(node, Nodes.property(node, "partitionKeys")));
        }
        if (node instanceof StreamExecWindowRank) {
            return ranked(node, input, perWindow(node, input, rankParts(node)));
        }
        if (node instanceof StreamExecRank) {
            boolean changes = input.changes() || !(node instanceof StreamExecLimit);
            return ranked(node, input, input.withKey(rankParts(node)).withChanges(changes));
        }
        if (node instanceof StreamExecDeduplicate && Nodes.flag(node, "outputInsertOnly")) {
            return input;
        }
        if (node instanceof StreamExecDeduplicate || node instanceof StreamExecChangelogNormalize) {
            return input.withKey(named(node, Nodes.property(node, "uniqueKeys")))
                    .withChanges(true);
        }
        if (node instanceof StreamExecLookupJoin && Nodes.flag(node, "lookupKeyContainsPrimaryKey")) {
            return input;
        }
        if (node instanceof StreamExecLookupJoin || node instanceof StreamExecCorrelate) {
            return input.withKey(null);
        }
        if (node instanceof StreamExecOverAggregate) {
            return input.withKey(null).withChanges(input.changes() || !isOrderedByTime(node));
        }
        return RowFacts.unknown(input.changes());
    }

    private RowFacts aggregated(ExecNode<?> node, Aggregation aggregation, RowFacts input) {
        int[] grouping = aggregation.grouping();
        RowFacts grouped = input.moved(column -> IntStream.range(0, grouping.length)
                .filter(i -> grouping[i] == column)
                .boxed()
                .toList());
        List<KeyPart> groups = named(node, IntStream.range(0, grouping.length).toArray());
        if (aggregation.isWindowed()) {
            var window = new WindowColumns(
                    aggregation.declared(),
                    propertyColumns(aggregation, WindowStart.class),
                    propertyColumns(aggregation, WindowEnd.class));
            return new RowFacts(withinWindow(window, groups), false, window, grouped.constants());
        }
        // Input that ends is aggregated whole, so its groups are written once.
        WindowColumns window = grouped.window();
        if (window != null && !window.start().isEmpty()) {
            groups.add(0, groups.remove((int) window.start().get(0)));
        }
        return grouped.withKey(groups).withChanges(live);
    }

    private static List<Integer> propertyColumns(Aggregation aggregation, Class<?> kind) {
        int first = aggregation.grouping().length + aggregation.calls().length;
        return IntStream.range(0, aggregation.properties().length)
                .filter(i -> kind.isInstance(aggregation.properties()[i].getProperty()))
                .mapToObj(i -> first + i)
                .toList();
    }

    private static RowFacts perWindow(ExecNode<?> node, RowFacts input, List<KeyPart> parts) {
        WindowAttachedWindowingStrategy windowing = Nodes.property(node, "windowing");
        var window = new WindowColumns(
                WindowShapes.of(windowing.getWindow()),
                List.of(windowing.getWindowStart()),
                List.of(windowing.getWindowEnd()));
        return input.withKey(withinWindow(window, parts)).withWindow(window);
    }

    private static List<KeyPart> withinWindow(WindowColumns window, List<KeyPart> parts) {
        List<KeyPart> key = new ArrayList<>(parts);
        key.add(0, KeyPart.of("window_start", window.start()));
        if (window.shape() instanceof WindowShape.Cumulate) {
            key.add(KeyPart.of("window_end", window.end()));
        }
        return key;
    }

    private static List<KeyPart> rankParts(ExecNode<?> node) {
        List<KeyPart> parts =
                named(node, Nodes.<PartitionSpec>property(node, "partitionSpec").getFieldIndices());
        RankRange range = Nodes.property(node, "rankRange");
        boolean oneRank = range instanceof ConstantRankRange fixed && fixed.getRankStart() == fixed.getRankEnd();
        KeyPart rank =
                KeyPart.of(RANK, Nodes.flag(node, "outputRankNumber") ? List.of(Nodes.width(node) - 1) : List.of());
        parts.add(oneRank ? rank.alsoSpelled(List.of()) : rank);
        return parts;
    }

    /** Without its rank, a Top-N's row is still unique by whatever made it so before. */
    private static RowFacts ranked(ExecNode<?> node, RowFacts input, RowFacts byRank) {
        if (byRank.hasWholeKey()) {
            return byRank;
        }
        boolean onlyAppends = node instanceof StreamExecLimit && !byRank.changes();
        return input.hasWholeKey() || onlyAppends ? byRank.withKey(input.key()) : byRank;
    }

    private static List<KeyPart> named(ExecNode<?> node, int[] columns) {
        List<KeyPart> parts = new ArrayList<>();
        for (int column : columns) {
            String name = Nodes.rowType(node).getFieldNames().get(column);
            List<Long> ids = name.startsWith(GROUPING_ID_PREFIX) ? groupingIds(node, name) : List.of();
            parts.add(new KeyPart(name, List.of(List.of(column)), ids));
        }
        return parts;
    }

    private static List<Long> groupingIds(ExecNode<?> node, String columnName) {
        if (node instanceof StreamExecExpand) {
            int column = Nodes.rowType(node).getFieldIndex(columnName);
            return column < 0
                    ? List.of()
                    : Nodes.<List<List<RexNode>>>property(node, "projects").stream()
                            .map(row -> (long) RexLiteral.intValue(row.get(column)))
                            .toList();
        }
        return Nodes.inputs(node).isEmpty() ? List.of() : groupingIds(Nodes.input(node), columnName);
    }

    private static boolean isOrderedByTime(ExecNode<?> over) {
        int[] order = Nodes.<OverSpec>property(over, "overSpec")
                .getGroups()
                .get(0)
                .getSort()
                .getFieldIndices();
        return Arrays.stream(order)
                .mapToObj(Nodes.rowType(Nodes.input(over))::getTypeAt)
                .anyMatch(type ->
                        LogicalTypeChecks.canBeTimeAttributeType(type) && LogicalTypeChecks.isTimeAttribute(type));
    }

    private static boolean changes(ChangelogMode mode) {
        return !mode.equals(ChangelogMode.insertOnly());
    }
}
