package dev.weir.server.cluster;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.util.function.ThrowingRunnable;

/** Waits in which an interrupt cancels the statement. The interrupt is consumed, so that cleaning up can wait too. */
public final class Waiting {
    private Waiting() {}

    public static <T> T get(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw cancelled();
        } catch (ExecutionException e) {
            throw JobFailures.explain(e.getCause() == null ? e : e.getCause());
        }
    }

    /** Whether it completed in time, however it did. */
    public static boolean atMost(Duration time, Future<?> future) {
        try {
            future.get(time.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (InterruptedException e) {
            throw cancelled();
        } catch (ExecutionException | TimeoutException e) {
            return future.isDone();
        }
    }

    public static void until(ThrowingRunnable<InterruptedException> action) {
        try {
            action.run();
        } catch (InterruptedException e) {
            throw cancelled();
        }
    }

    public static void checkCancelled() {
        if (Thread.interrupted()) {
            throw cancelled();
        }
    }

    public static WeirException cancelled() {
        return new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
    }
}
