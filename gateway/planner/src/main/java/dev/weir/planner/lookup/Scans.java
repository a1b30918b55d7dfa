package dev.weir.planner.lookup;

import dev.weir.engine.source.StreamKind;
import dev.weir.planner.table.StreamTableSource;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.Util;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;
import org.apache.flink.table.runtime.connector.source.ScanRuntimeProviderContext;
import org.jspecify.annotations.Nullable;

/** Tells apart the inputs of a logical plan. */
public final class Scans {
    private Scans() {}

    /** Whether the node scans an ordinary table, in Weir's database or through the {@code jdbc} connector. */
    public static boolean isTable(RelNode node) {
        DynamicTableSource source = sourceOf(node);
        return source instanceof StreamTableSource own
                ? own.stream().kind() == StreamKind.TABLE
                : source instanceof LookupTableSource;
    }

    /** Whether anything at or beneath the node is read without end. */
    public static boolean anyLive(RelNode node) {
        return any(
                node,
                source -> source instanceof StreamTableSource own
                        ? own.stream().kind().isLive()
                        : source instanceof ScanTableSource stock
                                && !(stock instanceof LookupTableSource)
                                && !stock.getScanRuntimeProvider(ScanRuntimeProviderContext.INSTANCE)
                                        .isBounded());
    }

    static boolean anyReplayed(RelNode node) {
        return any(
                node,
                source ->
                        source instanceof StreamTableSource own && own.stream().kind() == StreamKind.REPLAYED_FILES);
    }

    /** Whether anything at or beneath the node scans something other than an ordinary table. */
    static boolean anyStream(RelNode node) {
        return node instanceof TableScan
                ? !isTable(node)
                : node.getInputs().stream().anyMatch(Scans::anyStream);
    }

    /** Whether the node is the right side of a lookup join, however that was written. */
    static boolean isLookup(RelNode node) {
        return node instanceof Snapshot snapshot
                && FlinkTypeFactory.isProctimeIndicatorType(snapshot.getPeriod().getType());
    }

    static String nameOf(RelOptTable table) {
        return Util.last(table.getQualifiedName());
    }

    private static boolean any(RelNode node, Predicate<DynamicTableSource> test) {
        DynamicTableSource source = sourceOf(node);
        return source != null ? test.test(source) : node.getInputs().stream().anyMatch(input -> any(input, test));
    }

    private static @Nullable DynamicTableSource sourceOf(RelNode node) {
        TableSourceTable table =
                node instanceof TableScan scan ? scan.getTable().unwrap(TableSourceTable.class) : null;
        return table == null ? null : table.tableSource();
    }
}
