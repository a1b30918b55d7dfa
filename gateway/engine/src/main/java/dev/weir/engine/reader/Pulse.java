package dev.weir.engine.reader;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.core.io.InputStatus;

/** One turn of the task's thread, handed down the chain to the {@link ReadingOperator}, which fills in the outcome. */
public final class Pulse {
    private InputStatus status = InputStatus.MORE_AVAILABLE;
    private CompletableFuture<Void> available = CompletableFuture.completedFuture(null);
    private boolean quiet;
    private boolean answered;

    /** @param quiet whether this stream has no need of further checkpoints for now */
    void answer(InputStatus status, CompletableFuture<Void> available, boolean quiet) {
        this.status = status;
        this.available = available;
        this.quiet = quiet;
        answered = true;
    }

    InputStatus status() {
        if (!answered) {
            throw new IllegalStateException("Weir's readers need operator chaining and object reuse");
        }
        return status;
    }

    CompletableFuture<Void> available() {
        return available;
    }

    boolean isQuiet() {
        return quiet;
    }
}
