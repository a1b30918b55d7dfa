package dev.weir.engine.reader;

import dev.weir.engine.JobContext;
import dev.weir.engine.postgres.DatabaseWatch;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;
import org.postgresql.PGConnection;

/**
 * A user's request that a live job catch up with its inputs.
 *
 * <p>The request travels behind the rows, so that it needs no positions. Say that a topic's two partitions end at
 * offsets 90 and 40 when someone calls {@code weir.flush}. The gateway writes request 7 into {@code weir.job_signals}
 * and notifies {@link #CHANNEL}. The fetcher hears of it, only then asks the broker for the ends, and puts {@link
 * Fetched.Served} in each partition's queue after the rows up to 90 and 40. Once the reader has taken both, it reports
 * that it has served 7. When all the job's streams have, the sink says so, and the gateway triggers a checkpoint. The
 * call returns when the sink has committed that checkpoint's results together with the 7. A restart in between loses
 * nothing, as the request is still in the table.
 *
 * @param number grows with each request
 * @param advanceTo the event time to move the watermark up to after those rows, or {@code Watermarks.NONE}
 */
public record FlushRequest(long number, long advanceTo) {
    public static final FlushRequest NONE = new FlushRequest(0, Watermarks.NONE);
    public static final String CHANNEL = "weir_signals";

    private static final int WAIT_MILLIS = 1000;

    /** @param listener is given the job's latest request, perhaps more than once; it must not block */
    static AutoCloseable watch(Worker worker, JobContext job, Consumer<FlushRequest> listener) {
        return new DatabaseWatch<Map<Long, long[]>>(
                worker, job.postgres(), "weir-flush-watch", FlushRequest::listen, job.jobId(), byJob -> {
                    long[] request = byJob == null ? null : byJob.get(job.jobId());
                    if (request != null) {
                        listener.accept(new FlushRequest(request[0], request[1]));
                    }
                });
    }

    /** Anyone may notify a channel, so a notification says only that the table is worth reading. */
    private static void listen(Connection connection, DatabaseWatch<Map<Long, long[]>> watch) throws SQLException {
        Sql.execute(connection, "LISTEN " + CHANNEL);
        boolean notified = true;
        while (!Thread.currentThread().isInterrupted()) {
            if (notified) {
                watch.publish(Sql.map(
                        connection,
                        "SELECT job_id, request, coalesce(advance_to, ?) FROM weir.job_signals",
                        row -> new long[] {row.getLong(2), row.getLong(3)},
                        Watermarks.NONE));
            }
            notified = connection.unwrap(PGConnection.class).getNotifications(WAIT_MILLIS).length > 0;
        }
    }
}
