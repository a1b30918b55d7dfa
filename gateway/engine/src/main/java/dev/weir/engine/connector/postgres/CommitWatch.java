package dev.weir.engine.connector.postgres;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread in this JVM that asks a database whether anything has been committed, on behalf of all readers of its
 * stored streams. Writers don't announce their rows, because {@code NOTIFY} would make their commits take turns.
 */
final class CommitWatch {
    private static final Logger LOG = LoggerFactory.getLogger(CommitWatch.class);
    private static final long POLL_MILLIS = 25;
    private static final long RETRY_MILLIS = 1000;
    private static final int ANSWER_MILLIS = 30_000;

    /** For how long after a stream was written to any commit is likely to be of its rows. */
    private static final long WARM_MILLIS = 2000;

    private static final Map<PostgresAddress, CommitWatch> WATCHES = new HashMap<>();

    /** @param time the clock's time just before the snapshot was taken */
    record Poll(Snapshot snapshot, long time) {}

    /** One reader's interest in one stream. */
    final class Subscription implements AutoCloseable {
        private final long relation;
        private final Runnable wake;
        private long counter;
        private long movedAt;
        private long awaitedRows;
        private boolean moved;

        private Subscription(long relation, Runnable wake) {
            this.relation = relation;
            this.wake = wake;
        }

        /** Null while the database does not answer. */
        @Nullable
        Poll latest() {
            return latest;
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

        private synchronized void sawCounter(long value, long now) {
            if (value != counter) {
                long carried = now < movedAt + WARM_MILLIS ? awaitedRows : 0;
                awaitedRows = Math.max(0, carried + value - counter);
                counter = value;
                movedAt = now;
                moved = true;
            }
        }

        @Override
        public void close() {
            synchronized (WATCHES) {
                if (subscriptions.remove(this) && subscriptions.isEmpty()) {
                    WATCHES.remove(address);
                    thread.interrupt();
                }
            }
        }
    }

    private final PostgresAddress address;
    private final Thread thread = new Thread(this::run, "weir-commit-watch");
    private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Poll latest;

    private CommitWatch(PostgresAddress address) {
        this.address = address;
    }

    /** @param wake called when the stream has probably gained rows */
    static Subscription subscribe(PostgresAddress address, long relation, Runnable wake) {
        synchronized (WATCHES) {
            CommitWatch watch = WATCHES.get(address);
            if (watch == null) {
                watch = new CommitWatch(address);
                WATCHES.put(address, watch);
                watch.thread.setDaemon(true);
                watch.thread.setContextClassLoader(CommitWatch.class.getClassLoader());
                watch.thread.start();
            }
            Subscription subscription = watch.new Subscription(relation, wake);
            watch.subscriptions.add(subscription);
            return subscription;
        }
    }

    private void run() {
        try {
            while (true) {
                try (Connection connection = address.connect()) {
                    // A stream that someone has locked, or is dropping, must not hold up the others.
                    Sql.execute(connection, "SET lock_timeout = '20ms'");
                    connection.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
                    while (true) {
                        look(connection);
                        Thread.sleep(POLL_MILLIS);
                    }
                } catch (SQLException e) {
                    LOG.debug("Lost the connection that watches for commits", e);
                    latest = null;
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("No stored stream is being read any more");
        }
    }

    private void look(Connection connection) throws SQLException {
        Poll before = latest;
        long now = System.currentTimeMillis();
        Snapshot snapshot = Snapshot.current(connection);
        latest = new Poll(snapshot, now);
        if (before != null && before.snapshot().equals(snapshot)) {
            return;
        }
        Map<Long, Long> counters = counters(connection);
        for (Subscription subscription : subscriptions) {
            Long counter = counters.get(subscription.relation);
            if (counter != null) {
                subscription.sawCounter(counter, now);
            }
            if (subscription.isWarm()) {
                subscription.wake.run();
            }
        }
    }

    private Map<Long, Long> counters(Connection connection) {
        Map<Long, Long> counters = new HashMap<>();
        List<Long> relations = subscriptions.stream()
                .map(subscription -> subscription.relation)
                .toList();
        try {
            Sql.list(
                            connection,
                            "SELECT relation::oid, pg_sequence_last_value(counter) FROM weir.stored_streams"
                                    + " WHERE relation::oid::bigint = ANY (?)",
                            row -> Map.entry(row.getLong(1), row.getLong(2)),
                            (Object) relations.toArray(Long[]::new))
                    .forEach(entry -> counters.put(entry.getKey(), entry.getValue()));
        } catch (SQLException e) {
            LOG.debug("The streams' counters can't be read now", e);
        }
        return counters;
    }
}
