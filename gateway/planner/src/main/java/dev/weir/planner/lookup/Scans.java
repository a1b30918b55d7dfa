package dev.weir.planner.lookup;

import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.planner.graph.Select;
import dev.weir.planner.table.StreamTableSource;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;

/** Tells apart the inputs of a logical plan. */
public final class Scans {
    private Scans() {}

    /** Whether the node scans an ordinary table, in Weir's database or through the {@code jdbc} connector. */
    public static boolean isTable(RelNode node) {
        return streamOf(node)
                .filter(stream -> stream.mode() == ReadMode.SNAPSHOT)
                .isPresent();
    }

    /** Whether the node scans something outside Weir's database, which no watermark makes a stored stream. */
    static boolean isElsewhere(RelNode node) {
        return streamOf(node)
                .filter(stream -> stream.options().containsKey("connector"))
                .isPresent();
    }

    /** Whether anything at or beneath the node is read without end. */
    public static boolean anyLive(RelNode node) {
        return any(node, mode -> mode == ReadMode.LIVE);
    }

    static boolean anyReplayed(RelNode node) {
        return any(node, mode -> mode == ReadMode.REPLAY);
    }

    /** Whether anything at or beneath the node scans something other than an ordinary table. */
    static boolean anyStream(RelNode node) {
        return any(node, mode -> mode != ReadMode.SNAPSHOT);
    }

    /** Whether the node is the right side of a lookup join, however that was written. */
    static boolean isLookup(RelNode node) {
        return node instanceof Snapshot snapshot
                && FlinkTypeFactory.isProctimeIndicatorType(snapshot.getPeriod().getType());
    }

    /** The run goes through the mark that {@code FOR SYSTEM_TIME AS OF} leaves, which changes no row. */
    static Select selectAt(RelNode top) {
        return Select.of(
                top,
                node -> node instanceof Filter
                        || isLookup(node)
                        || (node instanceof Project project
                                && project.getProjects().stream().allMatch(Scans::isRepeatable)));
    }

    /** Whether it means the same if it is written twice, as {@code RAND()} does not. */
    private static boolean isRepeatable(RexNode column) {
        return RexUtil.isDeterministic(column) || FlinkTypeFactory.isProctimeIndicatorType(column.getType());
    }

    static String nameOf(RelOptTable table) {
        return Util.last(table.getQualifiedName());
    }

    private static boolean any(RelNode node, Predicate<ReadMode> test) {
        return streamOf(node).map(StreamDefinition::mode).filter(test).isPresent()
                || node.getInputs().stream().anyMatch(input -> any(input, test));
    }

    private static Optional<StreamDefinition> streamOf(RelNode node) {
        TableSourceTable table =
                node instanceof TableScan scan ? scan.getTable().unwrap(TableSourceTable.class) : null;
        return table != null && table.tableSource() instanceof StreamTableSource source
                ? Optional.of(source.stream())
                : Optional.empty();
    }
}
