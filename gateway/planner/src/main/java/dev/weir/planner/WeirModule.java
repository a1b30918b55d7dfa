package dev.weir.planner;

import dev.weir.planner.table.StockSinkFactory;
import dev.weir.planner.table.StreamTableFactory;
import java.util.Optional;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.module.Module;

/** Puts Weir's readers behind the stock connector names, for temporary tables as for those in the catalog. */
public final class WeirModule implements Module {
    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(new StreamTableFactory());
    }

    @Override
    public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
        return Optional.of(new StockSinkFactory());
    }
}
