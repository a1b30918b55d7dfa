package dev.weir.engine.connector.postgres;

import dev.weir.engine.postgres.DatabaseWatch;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.apache.flink.api.java.tuple.Tuple3;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the fetcher of a stored stream when it has probably gained rows. One thread in each worker asks the database
 * for all of them. Writers don't announce their rows, because {@code NOTIFY} would make their commits take turns.
 */
final class CommitWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CommitWatch.class);
    private static final long POLL_MILLIS = 25;
    private static final int ANSWER_MILLIS = 30_000;

    /** For how long after a stream was written to any commit is likely to be of its rows. */
    private static final long WARM_MILLIS = 2000;

    /** @param time the clock's time just before the snapshot was taken */
    record Poll(Snapshot snapshot, long time) {}

    private final long relation;
    private final Runnable wake;

    /** Brings a snapshot, its time and, if it is a new one, the last row number of each stream, by relation. */
    private final DatabaseWatch<Tuple3<String, Long, Map<Long, Long>>> watch;

    private @Nullable Tuple3<String, Long, Map<Long, Long>> latest;
    private long counter;
    private long movedAt;
    private long awaitedRows;
    private boolean moved;

    CommitWatch(Worker worker, PostgresAddress address, long relation, Runnable wake) {
        this.relation = relation;
        this.wake = wake;
        watch = new DatabaseWatch<>(worker, address, "weir-commit-watch", CommitWatch::poll, relation, this::hear);
    }

    /** Null while the database does not answer. */
    synchronized @Nullable Poll latest() {
        return latest == null ? null : new Poll(Snapshot.parse(latest.f0), latest.f1);
    }

    /** Whether rows were numbered just now that have not been read. Only a hint, as they may commit much later. */
    synchronized boolean isWarm() {
        return moved || (awaitedRows > 0 && System.currentTimeMillis() < movedAt + WARM_MILLIS);
    }

    synchronized void beginPass() {
        moved = false;
    }

    synchronized void endPass(long rows) {
        awaitedRows -= rows;
    }

    private synchronized void hear(@Nullable Tuple3<String, Long, Map<Long, Long>> news) {
        boolean committed = news != null && (latest == null || !latest.f0.equals(news.f0));
        latest = news;
        long value = news == null ? counter : news.f2.getOrDefault(relation, counter);
        if (news != null && value != counter) {
            long carried = news.f1 < movedAt + WARM_MILLIS ? awaitedRows : 0;
            awaitedRows = Math.max(0, carried + value - counter);
            counter = value;
            movedAt = news.f1;
            moved = true;
        }
        if (committed && isWarm()) {
            wake.run();
        }
    }

    private static void poll(Connection connection, DatabaseWatch<Tuple3<String, Long, Map<Long, Long>>> watch)
            throws SQLException, InterruptedException {
        // A stream that someone has locked, or is dropping, must not hold up the others.
        Sql.execute(connection, "SET lock_timeout = '20ms'");
        connection.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
        for (String before = ""; ; Thread.sleep(POLL_MILLIS)) {
            long now = System.currentTimeMillis();
            String snapshot = Sql.one(connection, "SELECT pg_current_snapshot()::text", row -> row.getString(1));
            watch.publish(
                    Tuple3.of(snapshot, now, snapshot.equals(before) ? Map.of() : counters(connection, watch.keys())));
            before = snapshot;
        }
    }

    private static Map<Long, Long> counters(Connection connection, Long[] relations) {
        try {
            return Sql.map(
                    connection,
                    "SELECT relation::oid, pg_sequence_last_value(counter) FROM weir.stored_streams"
                            + " WHERE relation::oid::bigint = ANY (?)",
                    row -> row.getLong(2),
                    (Object) relations);
        } catch (SQLException e) {
            LOG.debug("The streams' counters can't be read now", e);
            return Map.of();
        }
    }

    @Override
    public void close() {
        watch.close();
    }
}
