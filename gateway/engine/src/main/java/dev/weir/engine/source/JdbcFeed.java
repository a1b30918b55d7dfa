package dev.weir.engine.source;

import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowFormat;
import dev.weir.engine.jdbc.JdbcScan;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.jspecify.annotations.Nullable;

/** Reads a {@code jdbc} table once, in one transaction. The job takes no checkpoint until the last row is through. */
final class JdbcFeed implements Feed {
    private static final String DONE = "done";
    private static final ConfigOption<Integer> FETCH_SIZE =
            ConfigOptions.key("scan.fetch-size").intType().defaultValue(0);
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 20;

    private final FeedContext context;
    private final JdbcScan scan;

    JdbcFeed(FeedContext context) {
        this.context = context;
        StreamRead read = context.read();
        scan = new JdbcScan(
                context.options(),
                read.stream().columns(),
                read.wanted(),
                read.job().zone());
    }

    @Override
    public void run() throws InterruptedException {
        Inbox.Lane lane = context.inbox().lane(ONLY_PARTITION);
        if (DONE.equals(context.resumeFrom().get(ONLY_PARTITION))) {
            return;
        }
        int fetchSize = new StreamOptions(context.options()).require(FETCH_SIZE);
        try (Connection connection = scan.connect();
                Statement statement = connection.createStatement()) {
            scan.begin(connection);
            statement.setFetchSize(fetchSize > 0 ? fetchSize : BATCH_ROWS);
            try (ResultSet rows = statement.executeQuery(scan.query(connection))) {
                deliver(rows, lane);
            }
        } catch (SQLException e) {
            throw scan.failure(e);
        }
        lane.put(new Delivery.Moved(() -> DONE));
    }

    private void deliver(ResultSet rows, Inbox.Lane lane) throws SQLException, InterruptedException {
        RowFormat format = scan.format();
        long count = 0;
        for (boolean more = rows.next(); more; ) {
            List<byte @Nullable []> texts = new ArrayList<>();
            for (int bytes = 0; more && bytes < BATCH_BYTES && texts.size() < BATCH_ROWS; more = rows.next()) {
                byte[] text = rows.getBytes(1);
                texts.add(text);
                bytes += text.length;
            }
            long first = count + 1;
            count += texts.size();
            RowBatch batch = format.decode(texts, index -> scan.tableName() + ", row " + (first + index));
            lane.put(new Delivery.Rows(batch, () -> "", false));
        }
    }
}
