package dev.weir.planner.table;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.StreamDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.PartialCachingLookupProvider;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.functions.LookupFunction;

/** Leaves the simple conditions and the limit of a table in another database to its server. */
final class RemoteTableSource extends LimitedTableSource implements SupportsFilterPushDown {
    private final LookupTableSource stock;

    /** @param stock knows what the options say of caching */
    RemoteTableSource(StreamDefinition stream, LookupTableSource stock) {
        super(stream);
        this.stock = stock;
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
        var connector = (Connector.FilterPushDown) stream().connector();
        List<ResolvedExpression> accepted = new ArrayList<>();
        List<ResolvedExpression> remaining = new ArrayList<>();
        for (ResolvedExpression filter : filters) {
            Optional<StreamDefinition> narrowed =
                    SqlConditions.of(filter).flatMap(sql -> connector.withCondition(stream(), sql));
            (narrowed.isPresent() ? accepted : remaining).add(filter);
            narrowed.ifPresent(this::narrowTo);
        }
        return Result.of(accepted, remaining);
    }

    @Override
    StreamTableSource another() {
        return new RemoteTableSource(stream(), stock);
    }
}
