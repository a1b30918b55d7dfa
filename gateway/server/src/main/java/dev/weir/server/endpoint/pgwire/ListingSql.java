package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.postgres.SqlText;
import dev.weir.server.command.Answer;
import dev.weir.server.job.storage.ResultColumn;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;

/** Writes a listing as a PostgreSQL query, so that PostgreSQL encodes its values as it does all others. */
final class ListingSql {
    private ListingSql() {}

    static String queryOf(Answer.Listing listing) {
        List<ResultColumn> columns = listing.columns();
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
