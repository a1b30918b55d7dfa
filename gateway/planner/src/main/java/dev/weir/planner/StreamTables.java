package dev.weir.planner;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.source.StreamDefinition;
import dev.weir.engine.source.StreamKind;
import dev.weir.engine.source.StreamSources;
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
        return StreamSources.kindOf(options, !schema.getWatermarkSpecs().isEmpty())
                .map(kind -> new StreamDefinition(
                        nameOf(identifier, kind, options),
                        kind,
                        columns,
                        List.copyOf(table.getPartitionKeys()),
                        schema.getPrimaryKey()
                                .map(key -> List.copyOf(key.getColumns()))
                                .orElse(List.of()),
                        options));
    }

    static void requirePresentEnd(StreamDefinition stream) {
        if (!StreamSources.hasPresentEnd(stream)) {
            String name = stream.name().name();
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "The rows of \"" + name + "\" never end.")
                    .withHint(
                            "Give it a 'number-of-rows', read it with a materialized table, or stream the query over REST.")
                    .near(name);
        }
    }

    private static TableName nameOf(ObjectIdentifier identifier, StreamKind kind, Map<String, String> options) {
        var declared = new TableName(
                identifier.getDatabaseName(), identifier.getObjectName().toLowerCase(Locale.ROOT));
        return kind == StreamKind.TABLE
                ? new TableName(
                        options.getOrDefault("schema-name", declared.schema()),
                        options.getOrDefault("table-name", declared.name()))
                : declared;
    }
}
