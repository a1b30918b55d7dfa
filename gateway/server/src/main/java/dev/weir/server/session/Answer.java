package dev.weir.server.session;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.util.CloseableIterator;

/** What a Flink statement gives, before an endpoint puts it into its own protocol. */
public sealed interface Answer {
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

        static Listing ofText(String... lines) {
            return of(List.of("result"), Arrays.stream(lines).map(List::of).toList());
        }
    }

    /** A statement that the user's own PostgreSQL connection is to finish. */
    record InPostgres(Outcome.Rows statement) implements Answer {}

    /** Rows that keep coming. Only a REST client is given these. */
    record Stream(ResolvedSchema schema, CloseableIterator<RowData> rows, JobClient job) implements Answer {}
}
