package dev.weir.planner.lookup;

import dev.weir.engine.source.StreamKind;
import dev.weir.planner.table.StreamTableSource;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.Util;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;

/** Tells apart the inputs of a logical plan. */
public final class Scans {
    private Scans() {}

    /** Whether the node scans an ordinary table, in Weir's database or through the {@code jdbc} connector. */
    public static boolean isTable(RelNode node) {
        return kindOf(node).filter(StreamKind::isSnapshot).isPresent();
    }

    /** Whether the node scans a table of the {@code jdbc} connector, which no watermark makes a stream. */
    static boolean isJdbc(RelNode node) {
        return kindOf(node).filter(kind -> kind == StreamKind.JDBC).isPresent();
    }

    /** Whether anything at or beneath the node is read without end. */
    public static boolean anyLive(RelNode node) {
        return any(node, StreamKind::isLive);
    }

    static boolean anyReplayed(RelNode node) {
        return any(node, kind -> kind == StreamKind.REPLAYED_FILES);
    }

    /** Whether anything at or beneath the node scans something other than an ordinary table. */
    static boolean anyStream(RelNode node) {
        return any(node, kind -> !kind.isSnapshot());
    }

    /** Whether the node is the right side of a lookup join, however that was written. */
    static boolean isLookup(RelNode node) {
        return node instanceof Snapshot snapshot
                && FlinkTypeFactory.isProctimeIndicatorType(snapshot.getPeriod().getType());
    }

    static String nameOf(RelOptTable table) {
        return Util.last(table.getQualifiedName());
    }

    private static boolean any(RelNode node, Predicate<StreamKind> test) {
        return kindOf(node).filter(test).isPresent()
                || node.getInputs().stream().anyMatch(input -> any(input, test));
    }

    private static Optional<StreamKind> kindOf(RelNode node) {
        TableSourceTable table =
                node instanceof TableScan scan ? scan.getTable().unwrap(TableSourceTable.class) : null;
        return table != null && table.tableSource() instanceof StreamTableSource source
                ? Optional.of(source.stream().kind())
                : Optional.empty();
    }
}
