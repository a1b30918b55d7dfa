package dev.weir.server.endpoint.rest;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's rows in Flink's types. */
final class SpooledResult implements CloseableIterator<RowData> {
    /** Flink asks a query's result for its job, and the job for nothing but an id. */
    private static final JobClient NO_JOB = (JobClient) Proxy.newProxyInstance(
            JobClient.class.getClassLoader(),
            new Class<?>[] {JobClient.class},
            (job, method, arguments) -> new JobID(0, 0));

    private final ResultFile result;
    private final List<Function<String, Object>> parsers;
    private final ResolvedSchema schema;

    SpooledResult(ResultFile result) {
        this.result = result;
        List<DataType> types =
                result.columns().stream().map(SpooledColumn::type).toList();
        parsers = types.stream()
                .map(DataType::getLogicalType)
                .map(SpooledColumn::parserOf)
                .toList();
        Set<String> taken = new HashSet<>();
        schema = ResolvedSchema.physical(
                result.columns().stream()
                        .map(column -> unique(column.name(), taken))
                        .toList(),
                types);
    }

    /** PostgreSQL allows one name twice in a result, and Flink numbers the later ones. */
    private static String unique(String name, Set<String> taken) {
        String candidate = name;
        for (int i = 0; !taken.add(candidate); i++) {
            candidate = name + i;
        }
        return candidate;
    }

    ResultFetcher fetcher(OperationHandle handle, ZoneId zone) {
        return QueryResult.fetcher(handle, schema, this, NO_JOB, zone);
    }

    @Override
    public boolean hasNext() {
        return result.hasNext();
    }

    @Override
    public RowData next() {
        try {
            List<@Nullable String> texts = result.next();
            GenericRowData row = new GenericRowData(texts.size());
            for (int i = 0; i < texts.size(); i++) {
                String text = texts.get(i);
                if (text != null) {
                    row.setField(i, parsers.get(i).apply(text));
                }
            }
            return row;
        } catch (IOException e) {
            throw new IllegalStateException("A kept result could not be read back", e);
        }
    }

    @Override
    public void close() {
        result.close();
    }
}
