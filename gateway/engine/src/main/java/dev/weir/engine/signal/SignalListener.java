package dev.weir.engine.signal;

import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.signal.JobSignals.Signal;
import dev.weir.engine.time.Watermarks;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread and connection in this JVM that listen for all of a database's signals. */
final class SignalListener {
    private static final Logger LOG = LoggerFactory.getLogger(SignalListener.class);
    private static final int WAIT_MILLIS = 1000;
    private static final Map<PostgresAddress, SignalListener> LISTENERS = new HashMap<>();

    private final PostgresAddress address;
    private final Set<JobSignals> watchers = ConcurrentHashMap.newKeySet();
    private volatile boolean stale;
    private volatile boolean stopped;

    private SignalListener(PostgresAddress address) {
        this.address = address;
    }

    static void add(PostgresAddress address, JobSignals watcher) {
        SignalListener listener;
        synchronized (LISTENERS) {
            listener = LISTENERS.computeIfAbsent(address, SignalListener::start);
            listener.watchers.add(watcher);
        }
        try (Connections connections = Connections.open(address);
                Connection connection = connections.get()) {
            listener.read(connection);
        } catch (SQLException e) {
            LOG.debug("Signals will be read once PostgreSQL answers", e);
            listener.stale = true;
        }
    }

    static void remove(PostgresAddress address, JobSignals watcher) {
        synchronized (LISTENERS) {
            SignalListener listener = LISTENERS.get(address);
            if (listener != null && listener.watchers.remove(watcher) && listener.watchers.isEmpty()) {
                LISTENERS.remove(address);
                listener.stopped = true;
            }
        }
    }

    private static SignalListener start(PostgresAddress address) {
        SignalListener listener = new SignalListener(address);
        Thread thread = new Thread(listener::run, "weir-signals");
        thread.setDaemon(true);
        thread.setContextClassLoader(SignalListener.class.getClassLoader());
        thread.start();
        return listener;
    }

    private void run() {
        while (!stopped) {
            try (Connection connection = address.connect()) {
                listen(connection);
            } catch (SQLException e) {
                LOG.debug("Lost the connection that listens for signals", e);
                try {
                    Thread.sleep(WAIT_MILLIS);
                } catch (InterruptedException interrupted) {
                    return;
                }
            }
        }
    }

    /** Anyone may notify a channel, so a notification says only that the table is worth reading. */
    private void listen(Connection connection) throws SQLException {
        Sql.execute(connection, "LISTEN " + JobSignals.CHANNEL);
        read(connection);
        while (!stopped) {
            if (connection.unwrap(PGConnection.class).getNotifications(WAIT_MILLIS).length > 0 || stale) {
                stale = false;
                read(connection);
            }
        }
    }

    private synchronized void read(Connection connection) throws SQLException {
        List<Map.Entry<Long, Signal>> signals = Sql.list(
                connection,
                "SELECT job_id, request, coalesce(advance_to, ?) FROM weir.job_signals",
                row -> Map.entry(row.getLong(1), new Signal(row.getLong(2), row.getLong(3))),
                Watermarks.NONE);
        for (Map.Entry<Long, Signal> signal : signals) {
            watchers.stream()
                    .filter(watcher -> watcher.jobId() == signal.getKey())
                    .forEach(watcher -> watcher.update(signal.getValue()));
        }
    }
}
