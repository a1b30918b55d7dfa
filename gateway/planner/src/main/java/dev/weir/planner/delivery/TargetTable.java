package dev.weir.planner.delivery;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.runtime.connector.sink.SinkRuntimeProviderContext;
import org.apache.flink.table.types.logical.RowType;

/** A connector table that is to be written, with the options of any hint in it. */
public record TargetTable(
        ObjectIdentifier identifier, ResolvedCatalogTable table, ReadableConfig config, ClassLoader classes) {
    static final DynamicTableSink.Context RUNTIME = new SinkRuntimeProviderContext(false, null);

    /** Options that are only for reading, the one that Weir reads itself, and those that tune a way of writing that Weir does not use. */
    private static final Pattern NOT_FOR_FLINK = Pattern.compile(
            "(scan|source|lookup|sink\\.buffer-flush)\\..*|sink\\.(delivery-guarantee|semantic)|.*\\.date-order");

    public String name() {
        return identifier.getObjectName().toLowerCase(Locale.ROOT);
    }

    public Map<String, String> options() {
        return table.getOptions();
    }

    /** The columns that an {@code INSERT} fills, in its order. */
    public RowType filled() {
        return (RowType) table.getResolvedSchema().toSinkRowDataType().getLogicalType();
    }

    /** The places of the primary key's columns among those. */
    public List<Integer> key() {
        return places(table.getResolvedSchema()
                .getPrimaryKey()
                .map(UniqueConstraint::getColumns)
                .orElse(List.of()));
    }

    List<Integer> places(List<String> names) {
        return names.stream().map(filled()::getFieldIndex).toList();
    }

    List<Column> physicalColumns() {
        return table.getResolvedSchema().getColumns().stream()
                .filter(Column::isPhysical)
                .toList();
    }

    List<Column.MetadataColumn> writtenMetadata() {
        return table.getResolvedSchema().getColumns().stream()
                .filter(column -> column instanceof Column.MetadataColumn && column.isPersisted())
                .map(Column.MetadataColumn.class::cast)
                .toList();
    }

    void refuseMetadata() {
        if (!writtenMetadata().isEmpty()) {
            throw unwritable(writtenMetadata().get(0));
        }
    }

    WeirException unwritable(Column.MetadataColumn column) {
        return refusal(
                "The metadata column \"" + column.getName() + "\" of \"" + name() + "\" can't be written.",
                "Declare it VIRTUAL.");
    }

    WeirException refusal(String message, String hint) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, message)
                .withHint(hint)
                .near(identifier.getObjectName());
    }

    /** Has the stock connector check the options, and gives the sink that it makes for these columns. */
    DynamicTableSink stockSink(List<Column> columns, boolean keyed) {
        Map<String, String> options = new HashMap<>(options());
        options.keySet().removeIf(key -> NOT_FOR_FLINK.matcher(key).matches());
        var schema = new ResolvedSchema(
                columns,
                List.of(),
                keyed ? table.getResolvedSchema().getPrimaryKey().orElse(null) : null);
        var plain = CatalogTable.newBuilder()
                .schema(Schema.newBuilder().fromResolvedSchema(schema).build())
                .options(options)
                .build();
        return FactoryUtil.createDynamicTableSink(
                null, identifier, new ResolvedCatalogTable(plain, schema), Map.of(), config, classes, false);
    }

    /** Every column may be NULL, since a delete has only its key. */
    static RowType rowOf(List<Column> columns) {
        return new RowType(columns.stream()
                .map(column -> new RowType.RowField(
                        column.getName(), column.getDataType().getLogicalType().copy(true)))
                .toList());
    }

    static List<String> names(List<? extends Column> columns) {
        return columns.stream().map(Column::getName).toList();
    }
}
