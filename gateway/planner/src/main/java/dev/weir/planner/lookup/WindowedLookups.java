package dev.weir.planner.lookup;

import dev.weir.planner.flink.PlannerFields;
import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.flink.table.planner.calcite.RexTableArgCall;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.planner.functions.sql.SqlWindowTableFunction;
import org.apache.flink.table.planner.plan.metadata.FlinkDefaultRelMetadataProvider;
import org.apache.flink.table.planner.plan.metadata.FlinkMetadata;
import org.apache.flink.table.planner.plan.trait.RelWindowProperties;

/** Keeps a window known to Flink across a lookup join, so that what follows can still work window by window. */
final class WindowedLookups {
    private static final Set<SqlOperator> FIXED_WINDOWS =
            Set.of(FlinkSqlOperatorTable.TUMBLE, FlinkSqlOperatorTable.HOP, FlinkSqlOperatorTable.CUMULATE);

    private WindowedLookups() {}

    /**
     * Looks up before the window function where that gives the same rows. Each row is then looked up once, however many
     * windows it is in, and an aggregate can keep slices. A session is no such case, since it depends on the other rows.
     */
    static Optional<RelNode> beneathTheWindow(Lookup lookup) {
        Select above = Scans.selectAt(lookup.stream());
        if (!(above.input() instanceof TableFunctionScan window
                && window.getCall() instanceof RexCall call
                && FIXED_WINDOWS.contains(call.getOperator()))) {
            return Optional.empty();
        }
        RelNode rows = window.getInput(0);
        int width = Rels.width(rows);
        int added = Rels.width(window) - width;
        int found = Rels.width(lookup.side());

        // From here on, columns are numbered as they will be: the row's, the table's, the window's.
        List<RexNode> stream = above.columns().stream()
                .map(column -> RexUtil.shift(column, width, found))
                .toList();
        List<RexNode> table = Rels.shift(Rels.columns(lookup.side()), width);
        Predicate<RexNode> usesWindow =
                condition -> RelOptUtil.InputFinder.bits(condition).length() > width + found;
        Map<Boolean, List<RexNode>> on = Rels.inline(lookup.conditions(), Rels.concat(stream, table)).stream()
                .collect(Collectors.partitioningBy(usesWindow));
        Map<Boolean, List<RexNode>> where = above.conditions().stream()
                .map(condition -> RexUtil.shift(condition, width, found))
                .collect(Collectors.partitioningBy(usesWindow));
        List<RexNode> onRows = on.getOrDefault(false, List.of());
        List<RexNode> onWindows = on.getOrDefault(true, List.of());

        var beneath = new Lookup(
                new Select(rows, Rels.columns(rows), where.getOrDefault(false, List.of()))
                        .build(rows.getRowType().getFieldNames()),
                lookup.side(),
                onRows,
                lookup.type(),
                lookup.hints());
        boolean keepsEveryKey =
                beneath.keys().values().keySet().equals(lookup.keys().values().keySet());
        if (!keepsEveryKey || (lookup.type() == JoinRelType.LEFT && !onWindows.isEmpty())) {
            return Optional.empty();
        }
        RelNode windowed = over(window, beneath.build());
        List<RexNode> columns = Rels.columns(windowed);
        return Optional.of(new Select(
                        windowed,
                        Rels.concat(stream, columns.subList(width, columns.size() - added)),
                        Rels.concat(where.getOrDefault(true, List.of()), onWindows))
                .build(lookup.stream().getRowType().getFieldNames()));
    }

    /** The same window function over wider rows. It finds its time column by name. */
    private static RelNode over(TableFunctionScan window, RelNode rows) {
        RexCall call = (RexCall) window.getCall();
        List<RelDataTypeField> fields = window.getRowType().getFieldList();
        RelDataType type = SqlWindowTableFunction.inferRowType(
                rows.getCluster().getTypeFactory(),
                rows.getRowType(),
                fields.get(fields.size() - 1).getType());
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        RexTableArgCall table = (RexTableArgCall) operands.get(0);
        operands.set(
                0, table.copy(rows.getRowType(), table.getPartitionKeys(), table.getOrderKeys(), table.getSortOrder()));
        return LogicalTableFunctionScan.create(
                rows.getCluster(),
                List.of(rows),
                call.clone(type, operands),
                window.getElementType(),
                type,
                window.getColumnMappings());
    }

    /** Flink knows that a lookup join keeps its input's windows, but only once it has chosen the operators above it. */
    static void teach(RelOptCluster cluster) {
        var handler = new ThroughLookups(JaninoRelMetadataProvider.of(FlinkDefaultRelMetadataProvider.INSTANCE())
                .revise(FlinkMetadata.WindowProperties.Handler.class));
        Rels.amendMetadata(cluster, query -> PlannerFields.WINDOW_PROPERTIES_HANDLER.set(query, handler));
    }

    private record ThroughLookups(FlinkMetadata.WindowProperties.Handler stock)
            implements FlinkMetadata.WindowProperties.Handler {
        @Override
        public RelWindowProperties getWindowProperties(RelNode node, RelMetadataQuery query) {
            // Flink gives a join that only filters its left side the window columns of its right too.
            if (node.stripped() instanceof Join filter
                    && !filter.getJoinType().projectsRight()
                    && stock.getWindowProperties(node, query) != null) {
                return getWindowProperties(filter.getLeft(), query);
            }
            return node instanceof Join join && Scans.isLookup(join.getRight().stripped())
                    ? getWindowProperties(join.getLeft(), query)
                    : stock.getWindowProperties(node, query);
        }

        @Override
        public MetadataDef<FlinkMetadata.WindowProperties> getDef() {
            return stock.getDef();
        }
    }
}
