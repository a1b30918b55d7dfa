package dev.weir.engine.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteConverter;

/** A query's rows by binary {@code COPY}. Unlike a cursor, that lets the server write the next while these are decoded. */
public final class CopyRows implements AutoCloseable {
    /** The signature, the flags, and the length of an extension that PostgreSQL never sends. */
    private static final int HEADER_BYTES = 19;

    private final Connection connection;
    private final CopyOut out;
    private boolean begun;

    public CopyRows(Connection connection, String query) throws SQLException {
        this.connection = connection;
        out = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
    }

    /** The number of fields, and then each with its length. Null at the end, after which this must not be called. */
    public byte @Nullable [] next() throws SQLException {
        // PostgreSQL sends one message for each row, with the header in the first and a trailer in one of its own.
        byte[] message = out.readFromCopy();
        if (!begun) {
            begun = true;
            message = Arrays.copyOfRange(message, HEADER_BYTES, message.length);
        }
        return ByteConverter.int2(message, 0) >= 0 ? message : out.readFromCopy();
    }

    /** The connection is of no further use if rows are left. */
    @Override
    public void close() throws SQLException {
        if (out.isActive()) {
            connection.abort(Runnable::run);
        }
    }
}
