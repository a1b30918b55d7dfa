package dev.weir.server.endpoint.rest;

import dev.weir.planner.statement.RowPrinters;
import java.time.ZoneId;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.internal.ResultProvider;
import org.apache.flink.table.api.internal.TableResultImpl;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.table.utils.print.RowDataToStringConverter;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** Rows as the result of a Flink query, which is what Flink's clients can fetch. */
record QueryResult(CloseableIterator<RowData> rows, RowDataToStringConverter printer) implements ResultProvider {
    static ResultFetcher fetcher(
            OperationHandle handle,
            ResolvedSchema schema,
            CloseableIterator<RowData> rows,
            JobClient job,
            ZoneId zone) {
        return ResultFetcher.fromTableResult(
                handle,
                TableResultImpl.builder()
                        .jobClient(job)
                        .resultKind(ResultKind.SUCCESS_WITH_CONTENT)
                        .schema(schema)
                        .resultProvider(new QueryResult(rows, RowPrinters.of(schema.toPhysicalRowDataType(), zone)))
                        .build(),
                true);
    }

    @Override
    public ResultProvider setJobClient(JobClient job) {
        return this;
    }

    @Override
    public CloseableIterator<RowData> toInternalIterator() {
        return rows;
    }

    @Override
    public CloseableIterator<Row> toExternalIterator() {
        throw new UnsupportedOperationException("The gateway reads internal rows");
    }

    @Override
    public RowDataToStringConverter getRowDataStringConverter() {
        return printer;
    }

    @Override
    public boolean isFirstRowReady() {
        return true;
    }
}
