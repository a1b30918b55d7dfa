package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.catalog.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection that does one piece of work at a time. It opens when first needed, and again after it breaks. */
final class RoleConnection implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RoleConnection.class);

    private final Store.Pool opener;
    private final int patienceSeconds;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile @Nullable Connection connection;
    private volatile boolean closed;

    /** @param patienceSeconds how long work waits for its turn before it is refused */
    RoleConnection(Store.Pool opener, int patienceSeconds) {
        this.opener = opener;
        this.patienceSeconds = patienceSeconds;
    }

    <T> T use(Store.Query<T> work) throws SQLException {
        awaitTurn();
        try {
            Connection current = connection;
            if (current == null || current.isClosed()) {
                current = opener.lend();
                connection = current;
            }
            if (closed) {
                current.close();
            }
            return work.run(current);
        } finally {
            turn.unlock();
        }
    }

    private void awaitTurn() {
        try {
            if (turn.tryLock(patienceSeconds, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new WeirException(ErrorCode.IN_USE, "This session is still busy with an earlier request.");
    }

    boolean isBusy() {
        return turn.isLocked();
    }

    void cancel() {
        Connection current = connection;
        if (current != null && isBusy()) {
            Sql.cancel(current);
        }
    }

    @Override
    public void close() {
        closed = true;
        cancel();
        Connection current = connection;
        try {
            if (current != null) {
                // Unlike close(), this does not wait for a running statement.
                current.abort(Runnable::run);
            }
        } catch (SQLException e) {
            LOG.debug("The connection was already gone", e);
        }
    }
}
