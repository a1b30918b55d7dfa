package dev.weir.server.endpoint.rest;

import dev.weir.server.access.Secrets;
import dev.weir.server.command.Answer;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.rest.util.SqlGatewayRestAPIVersion;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.context.SessionContext;
import org.apache.flink.table.gateway.service.operation.OperationExecutor;
import org.apache.flink.table.gateway.service.operation.OperationManager;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.util.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts a {@link RestSession} where Flink's gateway expects its own. The gateway keeps the operations and their results,
 * and is given no catalog or class loader, since it plans nothing.
 */
final class GatewayContext extends SessionContext {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayContext.class);

    private final RestSession session;

    GatewayContext(RestSession session, ExecutorService workers) {
        super(
                new DefaultContext(new Configuration(), List.of()),
                SessionHandle.create(),
                SqlGatewayRestAPIVersion.getDefaultVersion(),
                new Configuration(),
                null,
                null,
                new OperationManager(workers));
        this.session = session;
    }

    /** This is shown to the client. */
    @Override
    public Configuration getSessionConf() {
        return Configuration.fromMap(Secrets.shown(session.flink.settings()));
    }

    @Override
    public OperationExecutor createOperationExecutor(Configuration settings) {
        return new OperationExecutor(this, settings) {
            @Override
            public ResultFetcher executeStatement(OperationHandle handle, Configuration unused, String sql) {
                return session.execute(handle, sql, settings.toMap());
            }

            @Override
            public ResultFetcher configureSession(OperationHandle handle, String sql) {
                return executeStatement(handle, sql);
            }

            @Override
            public ResultFetcher getCompletionHints(OperationHandle handle, String sql, int position) {
                Answer.Listing words = session.flink.complete(sql, position);
                return ResultFetcher.fromResults(handle, words.schema(), words.rows());
            }
        };
    }

    /** Closing the connection first ends a PostgreSQL statement that is under way. */
    @Override
    public void close() {
        try {
            IOUtils.closeAll(session.postgres, getOperationManager()::close, session.flink);
        } catch (Exception e) {
            LOG.warn("A session did not close cleanly", e);
        }
    }
}
