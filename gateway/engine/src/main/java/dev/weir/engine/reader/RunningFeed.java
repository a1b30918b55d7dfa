package dev.weir.engine.reader;

import dev.weir.engine.signal.JobSignals;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fetcher on its thread. */
final class RunningFeed {
    private static final long STOP_MILLIS = 10_000;

    private final Fetcher fetcher;
    private final Thread thread;
    private final JobSignals signals;

    private RunningFeed(Fetcher fetcher, Thread thread, JobSignals signals) {
        this.signals = signals;
        this.fetcher = fetcher;
        this.thread = thread;
    }

    static RunningFeed start(
            StreamRead read, Map<String, String> resumeFrom, @Nullable Map<String, String> stopAt, FetchBuffer buffer) {
        JobSignals signals = JobSignals.watch(read.job(), buffer::wakeFetcher);
        FetchContext context = new FetchContext(read, resumeFrom, stopAt, buffer, signals::latest);
        Fetcher fetcher = read.stream().connector().fetcher(context);
        Thread thread = new Thread(
                () -> run(fetcher, buffer), "weir-fetcher-" + read.stream().name());
        thread.setDaemon(true);
        thread.start();
        return new RunningFeed(fetcher, thread, signals);
    }

    private static void run(Fetcher fetcher, FetchBuffer buffer) {
        try {
            fetcher.run();
            buffer.end(null);
        } catch (Throwable e) {
            buffer.end(e);
        }
    }

    void checkpointed(Map<String, String> positions) {
        fetcher.checkpointed(positions);
    }

    void stop() throws InterruptedException {
        signals.close();
        thread.interrupt();
        thread.join(STOP_MILLIS);
    }
}
