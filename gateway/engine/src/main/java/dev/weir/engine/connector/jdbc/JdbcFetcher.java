package dev.weir.engine.connector.jdbc;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.FetchBuffer;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.StreamRead;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a {@code jdbc} table once, in one transaction. The job takes no checkpoint until the last row is through. */
final class JdbcFetcher {

    /** In a binary {@code COPY}: what comes before the first row, and before the one value of each. */
    private static final int HEADER_BYTES = 19;

    private static final int ROW_HEADER_BYTES = Short.BYTES + Integer.BYTES;
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 20;

    private final FetchContext context;
    private final JdbcScan scan;

    JdbcFetcher(FetchContext context) {
        this.context = context;
        StreamRead read = context.read();
        scan = new JdbcScan(
                context.options(),
                read.stream().columns(),
                read.columns().wanted(),
                read.job().zone());
    }

    void run() throws InterruptedException {
        FetchBuffer.PartitionQueue queue = context.onlyQueue();
        if (context.resumeFrom().containsValue(Fetched.SNAPSHOT_READ)) {
            return;
        }
        try (Connection connection = scan.connect()) {
            scan.begin(connection);
            // Unlike a cursor, this lets the server write the next rows while these are decoded.
            CopyOut rows = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (" + scan.query(connection) + ") TO STDOUT (FORMAT binary)");
            try {
                deliver(rows, queue);
            } finally {
                if (rows.isActive()) {
                    connection.abort(Runnable::run);
                }
            }
        } catch (SQLException e) {
            throw scan.failure(e);
        }
        queue.put(new Fetched.Moved(() -> Fetched.SNAPSHOT_READ));
    }

    private void deliver(CopyOut rows, FetchBuffer.PartitionQueue queue) throws SQLException, InterruptedException {
        Decoder format = scan.format();
        long count = 0;
        int start = HEADER_BYTES + ROW_HEADER_BYTES;
        for (byte[] message = rows.readFromCopy(); message != null; ) {
            List<byte @Nullable []> texts = new ArrayList<>();
            for (int bytes = 0; message != null && bytes < BATCH_BYTES && texts.size() < BATCH_ROWS; ) {
                // The last message is only a trailer, which is shorter than any row.
                if (message.length > start) {
                    texts.add(Arrays.copyOfRange(message, start, message.length));
                    bytes += message.length;
                }
                start = ROW_HEADER_BYTES;
                message = rows.readFromCopy();
            }
            long first = count + 1;
            count += texts.size();
            RowBatch batch = format.decode(texts, index -> scan.tableName() + ", row " + (first + index));
            queue.put(new Fetched.Rows(batch, () -> "", false));
        }
    }
}
