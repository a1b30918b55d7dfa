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
import org.apache.calcite.rel.metadata.MetadataDef;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.metadata.FlinkDefaultRelMetadataProvider;
import org.apache.flink.table.planner.plan.metadata.FlinkMetadata;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalWindowRank;
import org.jspecify.annotations.Nullable;

/** Corrects what Flink tells the optimizer about operators. */
final class Statistics {
    private Statistics() {}

    static void install(RelOptCluster cluster) {
        var stock = JaninoRelMetadataProvider.of(FlinkDefaultRelMetadataProvider.INSTANCE());
        var columns = new Columns(stock.revise(ColumnUniqueness.Handler.class));
        var upsertKeys = new UpsertKeys(stock.revise(FlinkMetadata.UpsertKeys.Handler.class));
        var keys = new Keys(stock.revise(UniqueKeys.Handler.class));
        // With no statistics to go on, Flink's estimate is no better than this guess, and its time doubles with each
        // join.
        Selectivity.Handler share = (node, query, condition) -> RelMdUtil.guessSelectivity(condition);
        Rels.amendMetadata(cluster, query -> {
            PlannerFields.COLUMN_UNIQUENESS_HANDLER.set(query, columns);
            PlannerFields.UNIQUE_KEYS_HANDLER.set(query, keys);
            PlannerFields.UPSERT_KEYS_HANDLER.set(query, upsertKeys);
            PlannerFields.SELECTIVITY_HANDLER.set(query, share);
        });
    }

    /**
     * Flink takes an aggregate's grouped columns for a unique key, though two grouping sets may give the same values. It
     * would then leave out a {@code DISTINCT} or a join above them.
     */
    private static boolean hasSeveralSets(RelNode node) {
        return node instanceof Aggregate aggregate && aggregate.getGroupSets().size() > 1;
    }

    /** Flink leaves the window out of a window Top-N's key, and a join would then keep one row for all windows. */
    private record UpsertKeys(FlinkMetadata.UpsertKeys.Handler stock) implements FlinkMetadata.UpsertKeys.Handler {
        @Override
        public @Nullable Set<ImmutableBitSet> getUpsertKeys(RelNode node, RelMetadataQuery query) {
            return node.stripped() instanceof StreamPhysicalWindowRank ? null : stock.getUpsertKeys(node, query);
        }

        @Override
        public MetadataDef<FlinkMetadata.UpsertKeys> getDef() {
            return stock.getDef();
        }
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
