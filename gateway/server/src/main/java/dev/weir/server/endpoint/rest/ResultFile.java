package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.types.StringValue;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL result, as text in a file that vanishes when it is closed. A slow client then costs neither memory nor
 * an open transaction, and may send other statements while it fetches.
 */
final class ResultFile implements AutoCloseable {
    private static final int MAX_BYTES = 1 << 30;

    private final FileChannel file;
    private final DataInputStream input;
    private final List<SpooledColumn> columns = new ArrayList<>();
    private long unread;

    private ResultFile(FileChannel file) {
        this.file = file;
        input = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file)));
    }

    static ResultFile of(ResultSet rows, Path folder) throws SQLException, IOException {
        ResultFile result = new ResultFile(FileChannel.open(
                folder.resolve(UUID.randomUUID() + ".rows"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE));
        try {
            result.fill(rows);
            return result;
        } catch (SQLException | IOException | RuntimeException e) {
            result.close();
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
    }

    List<SpooledColumn> columns() {
        return columns;
    }

    boolean hasNext() {
        return unread > 0;
    }

    List<@Nullable String> next() throws IOException {
        List<@Nullable String> row = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            row.add(StringValue.readString(input));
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
