package dev.weir.planner.delivery;

import dev.weir.engine.delivery.Target;
import dev.weir.planner.table.FiringOptions;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;

/** Says how a Flink table is written. */
public final class TargetTables {
    private TargetTables() {}

    /** Fails if the table can't be written. Connects to nothing. */
    public static Target targetOf(
            ObjectIdentifier identifier, ResolvedCatalogTable table, ReadableConfig config, ClassLoader classes) {
        return Targets.of(of(identifier, table, config, classes)).target();
    }

    public static TargetTable of(
            ObjectIdentifier identifier, ResolvedCatalogTable table, ReadableConfig config, ClassLoader classes) {
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.keySet().removeAll(FiringOptions.KEYS);
        return new TargetTable(identifier, table.copy(options), config, classes);
    }
}
