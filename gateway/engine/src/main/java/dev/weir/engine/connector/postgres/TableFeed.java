package dev.weir.engine.connector.postgres;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.reader.Delivery;
import dev.weir.engine.reader.Feed;
import dev.weir.engine.reader.FeedContext;
import dev.weir.engine.reader.Inbox;
import java.sql.Connection;
import java.sql.SQLException;

/** Reads an ordinary table once. The job takes no checkpoint until the last row is through. */
final class TableFeed implements Feed {
    private static final String DONE = "done";

    private final FeedContext context;

    TableFeed(FeedContext context) {
        this.context = context;
    }

    @Override
    public void run() throws InterruptedException {
        Inbox.Lane lane = context.inbox().lane(Feed.ONLY_PARTITION);
        if (DONE.equals(context.resumeFrom().get(Feed.ONLY_PARTITION))) {
            return;
        }
        TableScan scan = new TableScan(context.read(), false);
        try (Connection connection = context.read().job().postgres().connect()) {
            scan.begin(connection, "");
            scan.copy(connection, "", batch -> lane.put(new Delivery.Rows(batch, () -> "", false)));
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
        lane.put(new Delivery.Moved(() -> DONE));
    }
}
