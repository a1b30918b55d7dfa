package dev.weir.engine.collect;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/**
 * Holds one batch of a {@link ClientSink}'s rows on the job manager, until the client has it.
 *
 * <p>A client that has received two batches sends {@code Fetch(2)}, and is given the third. If that answer is lost, it
 * sends {@code Fetch(2)} again and gets the same one. Only {@code Fetch(3)} makes room for the fourth.
 */
@SuppressWarnings("ArrayRecordComponent") // The messages are never compared.
public final class BatchHolder implements OperatorCoordinator, CoordinationRequestHandler {
    record Offer(byte[] rows) implements CoordinationRequest {}

    enum Reply implements CoordinationResponse {
        ACCEPTED,
        FULL
    }

    /** @param received how many batches with rows the client has had */
    public record Fetch(long received) implements CoordinationRequest {}

    public record Batch(byte[] rows) implements CoordinationResponse {
        public static final Batch EMPTY = new Batch(new byte[0]);
    }

    record Factory(OperatorID getOperatorId) implements Provider {
        @Override
        public OperatorCoordinator create(Context context) {
            return new BatchHolder();
        }
    }

    private Batch held = Batch.EMPTY;
    private long received;

    @Override
    public CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
        return CompletableFuture.completedFuture(request instanceof Offer offer ? take(offer) : give((Fetch) request));
    }

    private Reply take(Offer offer) {
        if (held.rows().length > 0) {
            return Reply.FULL;
        }
        held = new Batch(offer.rows());
        return Reply.ACCEPTED;
    }

    private Batch give(Fetch fetch) {
        if (fetch.received() > received) {
            received = fetch.received();
            held = Batch.EMPTY;
        }
        return held;
    }

    // Such a job takes no checkpoints, and is never restarted.

    @Override
    public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
        state.complete(new byte[0]);
    }

    @Override
    public void start() {}

    @Override
    public void close() {}

    @Override
    public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {}

    @Override
    public void notifyCheckpointComplete(long checkpoint) {}

    @Override
    public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {}

    @Override
    public void subtaskReset(int subtask, long checkpoint) {}

    @Override
    public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

    @Override
    public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
