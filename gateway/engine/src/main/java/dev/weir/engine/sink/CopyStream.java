package dev.weir.engine.sink;

import dev.weir.engine.postgres.SqlText;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One binary {@code COPY} in progress. Closing it unfinished abandons its rows. */
final class CopyStream implements AutoCloseable {
    /** The signature, then no flags and no header extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    private static final byte[] TRAILER = {-1, -1};

    private final CopyIn copy;

    /** @param freeze spares later readers a rewrite of each page; needs a table that this transaction emptied */
    CopyStream(Connection connection, String table, List<String> columns, boolean freeze) throws SQLException {
        copy = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE %s)"
                        .formatted(table, SqlText.identifiers(columns), freeze));
        write(HEADER, 0, HEADER.length);
    }

    void write(byte[] rows, int offset, int length) throws SQLException {
        copy.writeToCopy(rows, offset, length);
    }

    /** Returns how many rows were copied. */
    long finish() throws SQLException {
        write(TRAILER, 0, TRAILER.length);
        return copy.endCopy();
    }

    @Override
    public void close() throws SQLException {
        if (copy.isActive()) {
            copy.cancelCopy();
        }
    }
}
