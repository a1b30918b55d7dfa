package dev.weir.server.command;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.server.job.ScratchResult;
import dev.weir.server.job.run.StreamedRows;
import dev.weir.server.job.storage.ResultColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;

/** What a Flink statement gives, before an endpoint puts it into its own protocol. */
public sealed interface Answer {
    default List<String> notices() {
        return List.of();
    }

    /** @param tag the command tag, such as {@code CREATE MATERIALIZED TABLE} */
    record Done(String tag, List<String> notices) implements Answer {
        static Done of(String tag) {
            return new Done(tag, List.of());
        }

        static Done skipped(String tag, String reason) {
            return new Done(tag, List.of(reason + ", so nothing was done."));
        }
    }

    /** A few rows of text and booleans, from {@code SHOW} and its like. */
    record Listing(ResolvedSchema schema, List<RowData> rows) implements Answer {
        static Listing of(List<String> columns, List<List<String>> rows) {
            return new Listing(
                    ResolvedSchema.of(columns.stream()
                            .<Column>map(name -> Column.physical(name, DataTypes.STRING()))
                            .toList()),
                    rows.stream()
                            .<RowData>map(row -> GenericRowData.of(
                                    row.stream().map(StringData::fromString).toArray()))
                            .toList());
        }

        public List<ResultColumn> columns() {
            return schema.getColumns().stream()
                    .map(column -> new ResultColumn(
                            column.getName(),
                            PgTypes.declaration(column.getDataType().getLogicalType())))
                    .toList();
        }

        public static Listing ofText(String... lines) {
            return of(List.of("result"), Arrays.stream(lines).map(List::of).toList());
        }
    }

    /**
     * A statement that the user's own PostgreSQL connection is to finish, so that PostgreSQL encodes every value.
     *
     * @param release frees what it reads; call it once the rows have been fetched or abandoned
     */
    record InPostgres(String sql, Runnable release, List<String> notices) implements Answer {
        public InPostgres(String sql) {
            this(sql, () -> {}, List.of());
        }

        /** A statement around the query that reads a result. */
        InPostgres(String before, ScratchResult result, String after) {
            this(before + result.select() + after, result.release(), result.notices());
        }
    }

    /** Rows that keep coming. Only Flink's clients are given these. */
    record Stream(ResolvedSchema schema, StreamedRows rows) implements Answer {}
}
