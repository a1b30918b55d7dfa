package dev.weir.server.session;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;

/** Writes a listing as a PostgreSQL query, so that PostgreSQL encodes its values as it does all others. */
final class ListingSql {
    private ListingSql() {}

    static List<FlinkSession.Column> columnsOf(Answer.Listing listing) {
        return listing.schema().getColumns().stream()
                .map(column -> new FlinkSession.Column(
                        column.getName(),
                        PgTypes.declaration(column.getDataType().getLogicalType())))
                .toList();
    }

    static String queryOf(Answer.Listing listing) {
        List<FlinkSession.Column> columns = columnsOf(listing);
        String arrays = IntStream.range(0, columns.size())
                .mapToObj(i -> "pg_catalog.unnest(ARRAY[" + values(listing, i) + "]::"
                        + columns.get(i).postgresType() + "[])")
                .collect(Collectors.joining(", "));
        return "SELECT * FROM ROWS FROM (" + arrays + ") AS listing ("
                + SqlText.identifiers(listing.schema().getColumnNames()) + ")";
    }

    private static String values(Answer.Listing listing, int column) {
        LogicalType type = listing.schema().getColumnDataTypes().get(column).getLogicalType();
        RowData.FieldGetter getter = RowData.createFieldGetter(type.copy(true), column);
        return listing.rows().stream()
                .map(getter::getFieldOrNull)
                .map(value -> value == null ? "NULL" : SqlText.literal(value.toString()))
                .collect(Collectors.joining(", "));
    }
}
