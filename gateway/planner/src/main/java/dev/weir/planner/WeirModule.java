package dev.weir.planner;

import dev.weir.planner.delivery.StockSinkFactory;
import dev.weir.planner.table.StreamTableFactory;
import dev.weir.udfs.BuiltInFunctions;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.module.Module;

/**
 * Supplies the built-in functions, and puts Weir's readers behind the stock connector names, for temporary tables as
 * for those in the catalog.
 */
public final class WeirModule implements Module {
    @Override
    public Set<String> listFunctions() {
        return BuiltInFunctions.names();
    }

    @Override
    public Optional<FunctionDefinition> getFunctionDefinition(String name) {
        return BuiltInFunctions.named(name);
    }

    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(new StreamTableFactory());
    }

    @Override
    public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
        return Optional.of(new StockSinkFactory());
    }
}
