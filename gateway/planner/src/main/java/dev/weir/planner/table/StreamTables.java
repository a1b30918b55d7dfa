package dev.weir.planner.table;

import dev.weir.engine.connector.Connectors;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.StreamDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.types.logical.RowType;

/** Says which of Weir's readers serves a Flink table. */
public final class StreamTables {
    private StreamTables() {}

    /** Empty for a table that can't be read. */
    public static Optional<StreamDefinition> definitionOf(ObjectIdentifier identifier, ResolvedCatalogTable table) {
        ResolvedSchema schema = table.getResolvedSchema();
        Map<String, String> options = new HashMap<>(table.getOptions());
        options.keySet().removeAll(FiringOptions.KEYS);
        RowType columns = (RowType) schema.toPhysicalRowDataType().getLogicalType();
        var declared = new TableName(
                identifier.getDatabaseName(), identifier.getObjectName().toLowerCase(Locale.ROOT));
        return Connectors.of(options, !schema.getWatermarkSpecs().isEmpty())
                .map(connector -> new StreamDefinition(
                        connector.nameOf(declared, options),
                        connector,
                        columns,
                        List.copyOf(table.getPartitionKeys()),
                        schema.getPrimaryKey()
                                .map(key -> List.copyOf(key.getColumns()))
                                .orElse(List.of()),
                        options));
    }

    public static void requirePresentEnd(StreamDefinition stream) {
        if (!stream.connector().hasPresentEnd(stream)) {
            String name = stream.name().name();
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "The rows of \"" + name + "\" never end.")
                    .withHint(
                            "Give it a 'number-of-rows', read it with a materialized table, or stream the query over REST.")
                    .near(name);
        }
    }
}
