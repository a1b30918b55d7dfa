package dev.weir.engine.connector.postgres;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.reader.FetchBuffer;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.Fetcher;
import java.sql.Connection;
import java.sql.SQLException;

/** Reads an ordinary table once. The job takes no checkpoint until the last row is through. */
final class TableFetcher implements Fetcher {
    private static final String DONE = "done";

    private final FetchContext context;

    TableFetcher(FetchContext context) {
        this.context = context;
    }

    @Override
    public void run() throws InterruptedException {
        FetchBuffer.PartitionQueue queue = context.buffer().queue(Fetcher.ONLY_PARTITION);
        if (DONE.equals(context.resumeFrom().get(Fetcher.ONLY_PARTITION))) {
            return;
        }
        TableScan scan = new TableScan(context.read(), false);
        try (Connection connection = context.read().job().postgres().connect()) {
            scan.begin(connection, "");
            scan.copy(connection, "", batch -> queue.put(new Fetched.Rows(batch, () -> "", false)));
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
        queue.put(new Fetched.Moved(() -> DONE));
    }
}
