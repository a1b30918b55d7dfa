package dev.weir.planner.dialect;

import dev.weir.planner.flink.PlannerFields;
import dev.weir.planner.graph.Rels;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.metadata.BuiltInMetadata.ColumnUniqueness;
import org.apache.calcite.rel.metadata.BuiltInMetadata.Selectivity;
import org.apache.calcite.rel.metadata.BuiltInMetadata.UniqueKeys;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.metadata.FlinkDefaultRelMetadataProvider;
import org.jspecify.annotations.Nullable;

/** Corrects what Flink tells the optimizer about operators. */
final class Statistics {
    private Statistics() {}

    static void install(RelOptCluster cluster) {
        var stock = JaninoRelMetadataProvider.of(FlinkDefaultRelMetadataProvider.INSTANCE());
        var columns = new Columns(stock.revise(ColumnUniqueness.Handler.class));
        var keys = new Keys(stock.revise(UniqueKeys.Handler.class));
        var share = new Share(stock.revise(Selectivity.Handler.class));
        Rels.amendMetadata(cluster, query -> {
            PlannerFields.COLUMN_UNIQUENESS_HANDLER.set(query, columns);
            PlannerFields.UNIQUE_KEYS_HANDLER.set(query, keys);
            PlannerFields.SELECTIVITY_HANDLER.set(query, share);
        });
    }

    /** Flink's estimate of the share of rows that pass a filter can fall outside 0 to 1, which Calcite asserts. */
    private record Share(Selectivity.Handler stock) implements Selectivity.Handler {
        @Override
        public @Nullable Double getSelectivity(RelNode node, RelMetadataQuery query, @Nullable RexNode condition) {
            Double share = stock.getSelectivity(node, query, condition);
            return share == null || share.isNaN() ? null : Math.max(0, Math.min(1, share));
        }
    }

    /**
     * Flink takes an aggregate's grouped columns for a unique key, though two grouping sets may give the same values. It
     * would then leave out a {@code DISTINCT} or a join above them.
     */
    private static boolean hasSeveralSets(RelNode node) {
        return node instanceof Aggregate aggregate && aggregate.getGroupSets().size() > 1;
    }

    private record Columns(ColumnUniqueness.Handler stock) implements ColumnUniqueness.Handler {
        @Override
        public @Nullable Boolean areColumnsUnique(
                RelNode node, RelMetadataQuery query, ImmutableBitSet columns, boolean ignoreNulls) {
            return hasSeveralSets(node) ? null : stock.areColumnsUnique(node, query, columns, ignoreNulls);
        }
    }

    private record Keys(UniqueKeys.Handler stock) implements UniqueKeys.Handler {
        @Override
        public @Nullable Set<ImmutableBitSet> getUniqueKeys(RelNode node, RelMetadataQuery query, boolean ignoreNulls) {
            return hasSeveralSets(node) ? null : stock.getUniqueKeys(node, query, ignoreNulls);
        }
    }
}
