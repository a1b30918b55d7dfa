package dev.weir.server.rest;

import dev.weir.planner.statement.RowPrinters;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.internal.ResultProvider;
import org.apache.flink.table.api.internal.TableResultImpl;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.utils.print.RowDataToStringConverter;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's rows as the result of a Flink query, which is what Flink's clients can fetch. */
final class SpooledResult implements ResultProvider, CloseableIterator<RowData> {
    /** Flink asks a query's result for its job, and the job for nothing but an id. */
    private static final JobClient NO_JOB = (JobClient) Proxy.newProxyInstance(
            JobClient.class.getClassLoader(),
            new Class<?>[] {JobClient.class},
            (job, method, arguments) -> new JobID(0, 0));

    private final Spool spool;
    private final List<DataType> types;
    private final ResolvedSchema schema;
    private final RowDataToStringConverter printer;

    SpooledResult(Spool spool, ZoneId zone) {
        this.spool = spool;
        types = spool.columns().stream().map(SpooledColumn::type).toList();
        Set<String> taken = new HashSet<>();
        schema = ResolvedSchema.physical(
                spool.columns().stream()
                        .map(column -> unique(column.name(), taken))
                        .toList(),
                types);
        printer = RowPrinters.of(schema.toPhysicalRowDataType(), zone);
    }

    /** PostgreSQL allows one name twice in a result, and Flink numbers the later ones. */
    private static String unique(String name, Set<String> taken) {
        String candidate = name;
        for (int i = 0; !taken.add(candidate); i++) {
            candidate = name + i;
        }
        return candidate;
    }

    TableResultInternal toFlink() {
        return TableResultImpl.builder()
                .jobClient(NO_JOB)
                .resultKind(ResultKind.SUCCESS_WITH_CONTENT)
                .schema(schema)
                .resultProvider(this)
                .build();
    }

    @Override
    public boolean hasNext() {
        return spool.hasNext();
    }

    @Override
    public RowData next() {
        try {
            List<@Nullable String> texts = spool.next();
            GenericRowData row = new GenericRowData(texts.size());
            for (int i = 0; i < texts.size(); i++) {
                String text = texts.get(i);
                if (text != null) {
                    row.setField(
                            i, spool.columns().get(i).valueOf(text, types.get(i).getLogicalType()));
                }
            }
            return row;
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("A kept result could not be read back", e);
        }
    }

    @Override
    public void close() {
        spool.close();
    }

    @Override
    public ResultProvider setJobClient(JobClient job) {
        return this;
    }

    @Override
    public CloseableIterator<RowData> toInternalIterator() {
        return this;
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
