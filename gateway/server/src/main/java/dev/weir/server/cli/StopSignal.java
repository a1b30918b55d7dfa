package dev.weir.server.cli;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import sun.misc.Signal;

/**
 * Turns Ctrl-C and its kin into a request to stop. A shutdown hook would not do: Flink's own hooks would run beside it,
 * and take the cluster apart under the jobs that are being stopped.
 */
final class StopSignal {
    private static final int SIGNALLED = 128;

    private StopSignal() {}

    /** Completes with the exit status that a shell expects. A second Ctrl-C ends the process at once. */
    static CompletableFuture<Integer> watch() {
        CompletableFuture<Integer> stop = new CompletableFuture<>();
        for (String name : List.of("INT", "TERM", "HUP")) {
            Signal.handle(new Signal(name), signal -> {
                int status = SIGNALLED + signal.getNumber();
                if (!stop.complete(status) && name.equals("INT")) {
                    Runtime.getRuntime().halt(status);
                }
            });
        }
        return stop;
    }
}
