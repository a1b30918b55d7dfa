package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.gateway.api.SqlGatewayService;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.operation.OperationManager;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A session for callers in this process. They wait on each operation itself, where a REST client would poll. */
final class DirectSession implements FlinkSession {
    private final SqlGatewayService service;
    private final WeirSessionContext context;
    private @Nullable Thread worker;
    private boolean cancelled;
    private boolean closed;

    DirectSession(SqlGatewayService service, Sessions.Open session) {
        this.service = service;
        context = session.context();
    }

    @Override
    public Outcome execute(String sql) {
        Answer answer = await(statements -> statements.run(sql));
        if (answer instanceof Answer.Done done) {
            return new Outcome.Done(done.tag(), done.notices());
        } else if (answer instanceof Answer.Listing listing) {
            return new Outcome.Rows(ListingSql.queryOf(listing), () -> {}, List.of());
        }
        return ((Answer.InPostgres) answer).statement();
    }

    @Override
    public Optional<List<Column>> describe(String sql) {
        return await(statements -> statements.describe(sql));
    }

    @Override
    public List<LogicalTypeRoot> parameterTypes(String sql) {
        return await(statements -> statements.parameterTypes(sql));
    }

    @Override
    public Set<String> temporaryNames() {
        return context.temporaries().names();
    }

    @Override
    public Map<String, String> settings() {
        return context.getSessionConf().toMap();
    }

    /** Interrupts the work without cancelling the operation, so the caller returns only once it has been undone. */
    @Override
    public synchronized void cancel() {
        cancelled = true;
        if (worker != null) {
            worker.interrupt();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            cancel();
        }
        service.closeSession(context.getSessionId());
    }

    private <T> T await(Function<Statements, T> work) {
        synchronized (this) {
            if (closed) {
                throw new WeirException(ErrorCode.CANCELLED, "The session has ended.");
            }
            cancelled = false;
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        OperationManager operations = context.getOperationManager();
        OperationHandle operation = operations.submitOperation(handle -> {
            try {
                enter();
                result.complete(work.apply(context.createOperationExecutor(new Configuration())));
            } catch (Throwable failure) {
                result.completeExceptionally(failure);
            } finally {
                leave();
            }
            return ResultFetcher.fromResults(handle, ResolvedSchema.of(), List.of());
        });
        try {
            operations.awaitOperationTermination(operation);
            operations.closeOperation(operation);
        } catch (Exception e) {
            // The session was closed meanwhile, or this thread interrupted.
            cancel();
            result.completeExceptionally(new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.", e));
        }
        try {
            return result.join();
        } catch (CompletionException e) {
            throw ExceptionUtils.findThrowable(e, WeirException.class)
                    .orElseGet(() -> new WeirException(ErrorCode.INTERNAL, "Weir failed on this statement.", e)
                            .withHint("The server's log has more."));
        }
    }

    private synchronized void enter() {
        if (cancelled) {
            throw new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
        }
        worker = Thread.currentThread();
    }

    private synchronized void leave() {
        worker = null;
        Thread.interrupted();
    }
}
