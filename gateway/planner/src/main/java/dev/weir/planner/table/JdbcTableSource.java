package dev.weir.planner.table;

import dev.weir.engine.JobContext;
import dev.weir.engine.connector.jdbc.JdbcLookup;
import dev.weir.engine.connector.jdbc.JdbcScan;
import dev.weir.engine.source.StreamDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.PartialCachingLookupProvider;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.logical.RowType;

/** Leaves the simple conditions and the limit of a {@code jdbc} table to its server. */
final class JdbcTableSource extends StreamTableSource implements SupportsFilterPushDown, SupportsLimitPushDown {
    private final LookupTableSource stock;

    /** @param stock knows what the options say of caching */
    JdbcTableSource(StreamDefinition stream, LookupTableSource stock) {
        super(stream);
        this.stock = stock;
    }

    @Override
    LookupFunction lookup(JobContext job, RowType columns, int[] keys) {
        return new JdbcLookup(new JdbcScan(stream().options(), stream().columns(), wanted(), job.zone()), keys);
    }

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        LookupFunction lookup = lookup(context);
        return stock.getLookupRuntimeProvider(context) instanceof PartialCachingLookupProvider cached
                ? PartialCachingLookupProvider.of(lookup, cached.getCache())
                : LookupFunctionProvider.of(lookup);
    }

    @Override
    public Result applyFilters(List<ResolvedExpression> filters) {
        boolean allowed = !"never".equalsIgnoreCase(stream().options().get("filter.handling.policy"));
        List<ResolvedExpression> accepted = new ArrayList<>();
        List<ResolvedExpression> remaining = new ArrayList<>();
        for (ResolvedExpression filter : filters) {
            Optional<String> sql = SqlConditions.of(filter).filter(any -> allowed);
            (sql.isPresent() ? accepted : remaining).add(filter);
            sql.ifPresent(condition -> setOption(
                    JdbcScan.WHERE, stream().options().getOrDefault(JdbcScan.WHERE, "true") + " AND " + condition));
        }
        return Result.of(accepted, remaining);
    }

    @Override
    public void applyLimit(long limit) {
        setOption(JdbcScan.LIMIT, Long.toString(limit));
    }

    @Override
    StreamTableSource another() {
        return new JdbcTableSource(stream(), stock);
    }
}
