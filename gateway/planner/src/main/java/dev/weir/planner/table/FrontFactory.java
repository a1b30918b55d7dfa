package dev.weir.planner.table;

import dev.weir.engine.delivery.Guarantee;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.factories.Factory;

/** A factory that stands in front of the connectors' own, which check the options. */
public abstract class FrontFactory implements Factory {
    @Override
    public String factoryIdentifier() {
        return "weir";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    protected static ResolvedCatalogTable withoutFiringOptions(ResolvedCatalogTable table) {
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.keySet().removeAll(FiringOptions.KEYS);
        if ("jdbc".equals(options.get("connector"))) {
            options.remove(Guarantee.OPTION);
        }
        return table.copy(options);
    }
}
