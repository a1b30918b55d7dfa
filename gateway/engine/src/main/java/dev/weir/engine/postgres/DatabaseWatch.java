package dev.weir.engine.postgres;

import dev.weir.engine.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.flink.api.java.tuple.Tuple3;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One subscription to news of a database, for which a worker has a single thread and connection, however many jobs
 * subscribe. The oldest subscriber runs that thread, since the classes of a job go when it ends, and then the next
 * takes over.
 *
 * @param <M> the news, which may hold only the classes that {@link Worker#share} allows
 */
public final class DatabaseWatch<M> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseWatch.class);
    private static final long RETRY_MILLIS = 1000;

    /** Finds news and publishes it, until the thread is interrupted. */
    @FunctionalInterface
    public interface Loop<M> {
        void run(Connection connection, DatabaseWatch<M> watch) throws SQLException, InterruptedException;
    }

    /** Each subscriber's key, its listener, and the start of its thread. This is also the lock. */
    private final List<Tuple3<Long, Consumer<@Nullable M>, Runnable>> subscribers;

    private final Tuple3<Long, Consumer<@Nullable M>, Runnable> own;
    private final AtomicReference<@Nullable M> latest;
    private final Thread thread;

    /**
     * @param name of the thread, and the same for all that run the same loop
     * @param key tells the loop what this subscriber is interested in
     * @param listener is given the latest news at once, then all further news, and null when the connection is lost.
     *     It must not block.
     */
    public DatabaseWatch(
            Worker worker,
            PostgresAddress address,
            String name,
            Loop<M> loop,
            long key,
            Consumer<@Nullable M> listener) {
        subscribers = worker.share(name + " subscribers of " + address.key(), ArrayList::new);
        latest = worker.share(name + " news of " + address.key(), AtomicReference::new);
        thread = new Thread(() -> run(address, loop), name);
        thread.setDaemon(true);
        thread.setContextClassLoader(DatabaseWatch.class.getClassLoader());
        own = Tuple3.of(key, listener, thread::start);
        synchronized (subscribers) {
            subscribers.add(own);
            listener.accept(latest.get());
            if (isOldest()) {
                thread.start();
            }
        }
    }

    /** Those of all subscribers. */
    public Long[] keys() {
        synchronized (subscribers) {
            return subscribers.stream().map(subscriber -> subscriber.f0).toArray(Long[]::new);
        }
    }

    public void publish(@Nullable M news) {
        synchronized (subscribers) {
            if (isOldest()) {
                latest.set(news);
                subscribers.forEach(subscriber -> subscriber.f1.accept(news));
            }
        }
    }

    private boolean isOldest() {
        return subscribers.indexOf(own) == 0;
    }

    private void run(PostgresAddress address, Loop<M> loop) {
        try {
            while (!thread.isInterrupted()) {
                try (Connection connection = address.connect()) {
                    loop.run(connection, this);
                } catch (SQLException e) {
                    LOG.debug("Lost the connection of {}", thread.getName(), e);
                    publish(null);
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException closed) {
            thread.interrupt();
        }
    }

    @Override
    public void close() {
        synchronized (subscribers) {
            boolean handsOver = isOldest() && subscribers.size() > 1;
            subscribers.remove(own);
            thread.interrupt();
            if (handsOver) {
                subscribers.get(0).f2.run();
            }
        }
    }
}
