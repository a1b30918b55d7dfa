package dev.weir.server.trust;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Does numbered steps on a thread of its own, with a pause after each, until it is closed. */
final class Repeater implements AutoCloseable {
    @FunctionalInterface
    interface Step {
        /** False has the same step tried again. */
        boolean run(int number) throws Exception;
    }

    @FunctionalInterface
    interface Action {
        void run(int number) throws Exception;
    }

    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<Integer> done = new CompletableFuture<>();

    Repeater(Duration pause, Step step) {
        Thread thread = new Thread(() -> {
            try {
                int number = 0;
                boolean succeeded;
                do {
                    succeeded = step.run(number);
                    number += succeeded ? 1 : 0;
                } while (!stop.await(pause.toMillis(), TimeUnit.MILLISECONDS) || !succeeded);
                done.complete(number);
            } catch (Exception | AssertionError e) {
                done.completeExceptionally(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    static Step always(Action action) {
        return number -> {
            action.run(number);
            return true;
        };
    }

    /** Raises the failure of a step, if there has been one. */
    void check() {
        done.getNow(0);
    }

    /** Stops after a step that succeeded, and gives how many did. */
    int finish() {
        stop.countDown();
        return done.orTimeout(3, TimeUnit.MINUTES).join();
    }

    @Override
    public void close() {
        finish();
    }
}
