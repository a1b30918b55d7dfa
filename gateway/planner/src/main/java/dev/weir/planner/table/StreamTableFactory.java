package dev.weir.planner.table;

import dev.weir.engine.connector.Connectors;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** Makes every table's source, and refuses a connector or a format that Weir has no reader for. */
public final class StreamTableFactory extends FrontFactory implements DynamicTableSourceFactory {
    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        StreamDefinition stream = StreamTables.definitionOf(context.getObjectIdentifier(), context.getCatalogTable())
                .orElse(null);
        if (stream == null) {
            // A name that Flink does not know either has a better message of its own.
            stockSource(context);
            throw unlisted(context.getCatalogTable().getOptions());
        }
        Connector reader = stream.connector();
        DynamicTableSource stock = stream.has(StreamProfile.Trait.VALIDATED_BY_FLINK) ? stockSource(context) : null;
        if (reader instanceof Connector.FilterPushDown) {
            return new RemoteTableSource(stream, (LookupTableSource) Objects.requireNonNull(stock));
        }
        return reader instanceof Connector.LimitPushDown
                ? new LimitedTableSource(stream)
                : new StreamTableSource(stream);
    }

    /** Flink's own, which checks the options. */
    private static DynamicTableSource stockSource(Context context) {
        return FactoryUtil.createDynamicTableSource(
                null,
                context.getObjectIdentifier(),
                withoutOwnOptions(context.getCatalogTable()),
                context.getEnrichmentOptions(),
                context.getConfiguration(),
                context.getClassLoader(),
                context.isTemporary());
    }

    private static ResolvedCatalogTable withoutOwnOptions(ResolvedCatalogTable table) {
        Map<String, String> options = new HashMap<>(withoutFiringOptions(table).getOptions());
        options.keySet().removeIf(key -> key.startsWith("scan.watermark."));
        return table.copy(options);
    }

    private static WeirException unlisted(Map<String, String> options) {
        String connector = options.get("connector");
        boolean ofFormat = Connectors.NAMES.contains(connector);
        String kind = ofFormat ? "format" : "connector";
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "Weir can't read the " + kind + " '" + (ofFormat ? Formats.nameIn(options) : connector) + "'.")
                .withHint("Use one of '" + String.join("', '", ofFormat ? Formats.NAMES : Connectors.NAMES)
                        + "', or write the rows into a stored stream.");
    }
}
