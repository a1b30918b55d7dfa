package dev.weir.planner.table;

import dev.weir.planner.StreamTables;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** Makes every table's source: Weir's where it has a reader, else the stock connector's. */
public final class StreamTableFactory extends FrontFactory implements DynamicTableSourceFactory {
    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        return StreamTables.definitionOf(context.getObjectIdentifier(), context.getCatalogTable())
                .<DynamicTableSource>map(StreamTableSource::new)
                .orElseGet(() -> FactoryUtil.createDynamicTableSource(
                        null,
                        context.getObjectIdentifier(),
                        withoutFiringOptions(context.getCatalogTable()),
                        context.getEnrichmentOptions(),
                        context.getConfiguration(),
                        context.getClassLoader(),
                        context.isTemporary()));
    }
}
