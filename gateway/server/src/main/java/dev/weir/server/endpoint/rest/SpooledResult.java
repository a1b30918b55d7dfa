package dev.weir.server.endpoint.rest;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.types.StringValue;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.IOUtils;

/**
 * PostgreSQL's rows in Flink's types. They wait as text in a file that vanishes when it is closed, so a slow client costs
 * neither memory nor an open transaction, and may send other statements while it fetches.
 */
final class SpooledResult implements CloseableIterator<RowData> {
    /** Flink asks a query's result for its job, and the job for nothing but an id. */
    private static final JobClient NO_JOB = (JobClient) Proxy.newProxyInstance(
            JobClient.class.getClassLoader(),
            new Class<?>[] {JobClient.class},
            (job, method, arguments) -> new JobID(0, 0));

    private static final int MAX_BYTES = 1 << 30;

    private final FileChannel file;
    private final DataInputStream input;
    private final List<SpooledColumn> columns = new ArrayList<>();
    private final List<Function<String, Object>> parsers = new ArrayList<>();
    private long unread;

    SpooledResult(ResultSet rows, Path folder) throws SQLException, IOException {
        file = FileChannel.open(folder.resolve(UUID.randomUUID() + ".rows"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
        input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
        try {
            fill(rows);
        } catch (SQLException | IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void fill(ResultSet rows) throws SQLException, IOException {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            columns.add(new SpooledColumn(rows.getMetaData(), i));
        }
        DataOutputStream output = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
        for (; rows.next(); unread++) {
            for (int i = 0; i < columns.size(); i++) {
                String text = rows.getString(i + 1);
                columns.get(i).observe(text);
                StringValue.writeString(text, output);
            }
            if (output.size() > MAX_BYTES) {
                throw new WeirException(
                                ErrorCode.LIMIT_EXCEEDED, "The result is larger than the 1 GiB that REST delivers.")
                        .withHint("Fetch it over the PostgreSQL protocol, which has no limit.");
            }
        }
        output.flush();
        file.position(0);
        columns.forEach(
                column -> parsers.add(SpooledColumn.parserOf(column.type().getLogicalType())));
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
        Set<String> taken = new HashSet<>();
        List<Column> schema = new ArrayList<>();
        columns.forEach(column -> schema.add(Column.physical(unique(column.name(), taken), column.type())));
        return QueryResult.fetcher(handle, ResolvedSchema.of(schema), this, NO_JOB, zone);
    }

    @Override
    public boolean hasNext() {
        return unread > 0;
    }

    @Override
    public RowData next() {
        GenericRowData row = new GenericRowData(columns.size());
        try {
            for (int i = 0; i < columns.size(); i++) {
                String text = StringValue.readString(input);
                row.setField(i, text == null ? null : parsers.get(i).apply(text));
            }
        } catch (IOException e) {
            throw new IllegalStateException("A kept result could not be read back", e);
        }
        if (--unread == 0) {
            close();
        }
        return row;
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(file);
    }
}
