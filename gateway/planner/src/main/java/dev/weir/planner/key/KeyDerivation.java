package dev.weir.planner.key;

import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WindowShapes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDropUpdateBefore;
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
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecUnion;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.runtime.groupwindow.RowtimeAttribute;
import org.apache.flink.table.runtime.groupwindow.WindowEnd;
import org.apache.flink.table.runtime.groupwindow.WindowStart;
import org.apache.flink.table.runtime.operators.rank.ConstantRankRange;
import org.apache.flink.table.runtime.operators.rank.RankRange;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/**
 * Works out what makes each node's rows unique. Unlike Flink's own unique keys, it keeps a part that the select list
 * drops, so that the refusal can name it, and it allows for NULL.
 */
public final class KeyDerivation {
    static final String RANK = "the rank";
    static final String SESSION_START = "the instant at which a session starts";

    /** What Flink calls the column that numbers grouping sets. */
    private static final String GROUPING_ID_PREFIX = "$e";

    private final Map<ExecNode<?>, RowFacts> facts = new HashMap<>();
    private final PlanInputs inputs;
    private final RexBuilder rex;
    private final boolean live;
    private final boolean released;
    private final ZoneId zone;

    public KeyDerivation(ExecNode<?> root, PlanInputs inputs, RexBuilder rex, boolean live, ZoneId zone) {
        this.zone = zone;
        released = Dialect.isReleased(inputs.planner().getTableConfig());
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
            return scanned(scan);
        }
        if (node instanceof StreamExecProcessTableFunction) {
            return RowFacts.unknown(changes(NodeFields.OUTPUT_CHANGELOG_MODE.of(node)));
        }
        List<RowFacts> given = Nodes.inputs(node).stream().map(this::of).toList();
        if (given.size() == 1) {
            return deriveFrom(node, given.get(0));
        }
        if (node instanceof StreamExecJoin || node instanceof StreamExecWindowJoin) {
            return JoinFacts.of(node, NodeFields.JOIN_SPEC.of(node), given.get(0), given.get(1));
        }
        if (node instanceof StreamExecTemporalJoin) {
            return given.get(0);
        }
        RowFacts mixed = RowFacts.unknown(
                node instanceof StreamExecMultiJoin || given.stream().anyMatch(RowFacts::changes));
        return node instanceof StreamExecUnion ? mixed.withWindow(sharedWindow(given)) : mixed;
    }

    /** A changelog is keyed by its primary key, if the scan reads all of that. */
    private RowFacts scanned(StreamExecTableSourceScan scan) {
        RowFacts rows = RowFacts.unknown(changes(inputs.scanned(scan).getChangelogMode()));
        return scan.getTableSourceSpec()
                .getContextResolvedTable()
                .getResolvedSchema()
                .getPrimaryKey()
                .map(key -> key.getColumns().stream()
                        .mapToInt(Nodes.rowType(scan)::getFieldIndex)
                        .toArray())
                .filter(columns -> rows.changes() && IntStream.of(columns).allMatch(column -> column >= 0))
                .map(columns -> rows.withKey(named(scan, columns)))
                .orElse(rows);
    }

    private static @Nullable WindowColumns sharedWindow(List<RowFacts> branches) {
        WindowColumns shared = branches.get(0).window();
        for (RowFacts branch : branches) {
            WindowColumns own = branch.window();
            if (shared == null || own == null || !own.shape().equals(shared.shape())) {
                return null;
            }
            shared = shared.with(
                    own,
                    (one, other) -> one.spelled(one.spellings().stream()
                            .filter(other.spellings()::contains)
                            .toList()));
        }
        return shared;
    }

    private RowFacts deriveFrom(ExecNode<?> node, RowFacts input) {
        Optional<Aggregation> aggregation = Aggregation.of(node);
        if (aggregation.isPresent()) {
            return aggregated(node, aggregation.get(), input);
        }
        if (node instanceof StreamExecExchange
                || node instanceof StreamExecDropUpdateBefore
                || node instanceof StreamExecWatermarkAssigner) {
            return input;
        }
        if (node instanceof StreamExecCalc) {
            return new CalcFacts(Calc.of(node), rex).after(input);
        }
        if (node instanceof StreamExecWindowTableFunction) {
            WindowShape shape =
                    WindowShapes.of(NodeFields.WINDOWING_STRATEGY.of(node).getWindow());
            int start = Nodes.width(Nodes.input(node));
            var window = WindowColumns.of(shape, List.of(start), List.of(start + 1), List.of(start + 2));
            return input.withKey(null)
                    .withWindow(exact(window, Nodes.rowType(node).getTypeAt(start + 2)));
        }
        if (node instanceof StreamExecExpand) {
            return RowFacts.unknown(input.changes())
                    .withWindow(input.moved(column -> inEverySet(node, column)).window());
        }
        if (node instanceof StreamExecWindowDeduplicate) {
            return perWindow(node, input, named(node, Ranks.partitionOf(node)));
        }
        if (node instanceof StreamExecWindowRank) {
            return ranked(node, input, perWindow(node, input, rankParts(node)));
        }
        if (node instanceof StreamExecRank) {
            boolean changes = input.changes() || !(node instanceof StreamExecLimit);
            return ranked(
                    node,
                    input,
                    acrossWindows(node, input).withKey(rankParts(node)).withChanges(changes));
        }
        if (node instanceof StreamExecDeduplicate && NodeFields.OUTPUT_INSERT_ONLY.of(node)) {
            return acrossWindows(node, input);
        }
        if (node instanceof StreamExecDeduplicate) {
            return acrossWindows(node, input)
                    .withKey(named(node, Ranks.partitionOf(node)))
                    .withChanges(true);
        }
        if (node instanceof StreamExecChangelogNormalize) {
            return input.withKey(named(node, NodeFields.UNIQUE_KEYS.of(node))).withChanges(true);
        }
        if (node instanceof StreamExecLookupJoin && NodeFields.LOOKUP_KEY_CONTAINS_PRIMARY_KEY.of(node)) {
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

    private static List<Integer> inEverySet(ExecNode<?> expand, int column) {
        List<List<RexNode>> sets = NodeFields.PROJECTS.of(expand);
        return IntStream.range(0, Nodes.width(expand))
                .filter(i -> sets.stream()
                        .allMatch(set -> set.get(i) instanceof RexInputRef ref && ref.getIndex() == column))
                .boxed()
                .toList();
    }

    /** Where rows of different windows compete, a window's rows are never final. */
    private static RowFacts acrossWindows(ExecNode<?> rank, RowFacts input) {
        return input.window() != null && input.window().isAmong(Ranks.partitionOf(rank))
                ? input
                : input.withWindow(null);
    }

    private RowFacts aggregated(ExecNode<?> node, Aggregation aggregation, RowFacts input) {
        int[] grouping = aggregation.grouping();
        RowFacts grouped = input.moved(column -> IntStream.range(0, grouping.length)
                .filter(i -> grouping[i] == column)
                .boxed()
                .toList());
        List<KeyPart> groups = named(node, IntStream.range(0, grouping.length).toArray());
        if (aggregation.isWindowed()) {
            var window = WindowColumns.of(
                    aggregation.declared(),
                    propertyColumns(aggregation, WindowStart.class),
                    propertyColumns(aggregation, WindowEnd.class),
                    propertyColumns(aggregation, RowtimeAttribute.class));
            List<KeyPart> key = window.key(groups, isZoneless(aggregation.timeType()));
            if (window.shape().merges() && !released) {
                if (aggregation.shape().attached()) {
                    key.add(window.end().asImplied());
                } else if (!isZoneless(aggregation.timeType()) && RepeatedHours.occurIn(zone)) {
                    key.add(KeyPart.of(SESSION_START, List.of()).asImplied());
                }
            }
            return new RowFacts(key, false, exact(window, aggregation.timeType()), grouped.constants());
        }
        // Input that ends is aggregated whole, so its groups are written once.
        WindowColumns window = grouped.window();
        if (window != null && !window.start().isDropped()) {
            groups.add(0, groups.remove((int) window.start().spellings().get(0).get(0)));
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

    private RowFacts perWindow(ExecNode<?> node, RowFacts input, List<KeyPart> parts) {
        WindowAttachedWindowingStrategy windowing = WindowShapes.attached(node).get(0);
        var window = WindowColumns.of(
                WindowShapes.of(windowing.getWindow()),
                List.of(windowing.getWindowStart()),
                List.of(windowing.getWindowEnd()),
                List.of());
        List<KeyPart> key = window.key(parts, false);
        // Sessions of different keys may start together and end apart.
        if (window.shape().merges() && !released) {
            key.add(window.end().asImplied());
        }
        return input.withKey(key)
                .withWindow(input.window() == null ? window : window.with(input.window(), KeyPart::or));
    }

    private static boolean isZoneless(LogicalType time) {
        return time.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE);
    }

    /** Where {@code window_time} is an instant, it does not say where on the wall clock a window ends. */
    private static WindowColumns exact(WindowColumns window, LogicalType time) {
        return isZoneless(time)
                ? window
                : new WindowColumns(
                        window.shape(),
                        window.start(),
                        window.end(),
                        window.time().spelled(List.of()));
    }

    private static List<KeyPart> rankParts(ExecNode<?> node) {
        List<KeyPart> parts = named(node, Ranks.partitionOf(node));
        RankRange range = NodeFields.RANK_RANGE.of(node);
        boolean oneRank = range instanceof ConstantRankRange fixed && fixed.getRankStart() == fixed.getRankEnd();
        KeyPart rank = KeyPart.of(
                        RANK, NodeFields.OUTPUT_RANK_NUMBER.of(node) ? List.of(Nodes.width(node) - 1) : List.of())
                .asImplied();
        parts.add(oneRank ? rank.alsoSpelled(List.of()) : rank);
        return parts;
    }

    /** Without its rank, a Top-N's row is still unique by whatever made it so before. */
    private RowFacts ranked(ExecNode<?> node, RowFacts input, RowFacts byRank) {
        if (byRank.hasWholeKey() || (byRank.changes() && Ranks.skipsFirst(node) && !released)) {
            return byRank;
        }
        boolean onlyAppends = node instanceof StreamExecLimit && !byRank.changes();
        if (onlyAppends && input.key() == null) {
            return byRank.withKey(null);
        }
        List<KeyPart> earlier = input.key();
        return earlier != null && (input.hasWholeKey() || onlyAppends)
                ? byRank.withKey(earlier.stream().map(KeyPart::asImplied).toList())
                : byRank;
    }

    private static List<KeyPart> named(ExecNode<?> node, int[] columns) {
        List<KeyPart> parts = new ArrayList<>();
        for (int column : columns) {
            String name = Nodes.rowType(node).getFieldNames().get(column);
            List<Long> ids = name.startsWith(GROUPING_ID_PREFIX) ? groupingIds(node, name) : List.of();
            parts.add(new KeyPart(name, List.of(List.of(column)), ids, false));
        }
        return parts;
    }

    private static List<Long> groupingIds(ExecNode<?> node, String columnName) {
        if (node instanceof StreamExecExpand) {
            int column = Nodes.rowType(node).getFieldIndex(columnName);
            return column < 0
                    ? List.of()
                    : NodeFields.PROJECTS.of(node).stream()
                            .map(row -> (long) RexLiteral.intValue(row.get(column)))
                            .toList();
        }
        return Nodes.inputs(node).isEmpty() ? List.of() : groupingIds(Nodes.input(node), columnName);
    }

    private static boolean isOrderedByTime(ExecNode<?> over) {
        int[] order = NodeFields.OVER_SPEC.of(over).getGroups().get(0).getSort().getFieldIndices();
        return Arrays.stream(order)
                .mapToObj(Nodes.rowType(Nodes.input(over))::getTypeAt)
                .anyMatch(type ->
                        LogicalTypeChecks.canBeTimeAttributeType(type) && LogicalTypeChecks.isTimeAttribute(type));
    }

    private static boolean changes(ChangelogMode mode) {
        return !mode.equals(ChangelogMode.insertOnly());
    }
}
