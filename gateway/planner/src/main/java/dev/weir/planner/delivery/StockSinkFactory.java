package dev.weir.planner.delivery;

import dev.weir.planner.table.FrontFactory;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** Makes the stock connector's sink, for the jobs whose checkpoints hold its state. */
public final class StockSinkFactory extends FrontFactory implements DynamicTableSinkFactory {
    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        ResolvedCatalogTable table = withoutFiringOptions(context.getCatalogTable());
        Map<String, String> options = new HashMap<>(table.getOptions());
        // A file is hidden until it is rolled over, for which Flink would wait half an hour.
        if ("filesystem".equals(options.get("connector"))) {
            options.putIfAbsent(
                    "sink.rolling-policy.rollover-interval",
                    FileTargets.rollover(options).toMillis() + " ms");
            options.putIfAbsent("sink.rolling-policy.check-interval", "1 s");
        }
        return FactoryUtil.createDynamicTableSink(
                null,
                context.getObjectIdentifier(),
                table.copy(options),
                context.getEnrichmentOptions(),
                context.getConfiguration(),
                context.getClassLoader(),
                context.isTemporary());
    }
}
