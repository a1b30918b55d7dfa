package dev.weir.server.session;

import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;

/** The REST endpoint's side of a session. */
public interface RestClient extends AutoCloseable {
    /** Routes a statement, runs it, and gives the result in Flink's form. */
    ResultFetcher execute(OperationHandle handle, String sql, Statements flink);

    @Override
    void close();
}
