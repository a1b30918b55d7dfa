package dev.weir.engine.reader;

import dev.weir.engine.signal.JobSignals;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A feed on its thread. */
final class RunningFeed {
    private static final long STOP_MILLIS = 10_000;

    private final Feed feed;
    private final Thread thread;
    private final JobSignals signals;

    private RunningFeed(Feed feed, Thread thread, JobSignals signals) {
        this.signals = signals;
        this.feed = feed;
        this.thread = thread;
    }

    static RunningFeed start(
            StreamRead read, Map<String, String> resumeFrom, @Nullable Map<String, String> stopAt, Inbox inbox) {
        JobSignals signals = JobSignals.watch(read.job(), inbox::nudgeFeed);
        FeedContext context = new FeedContext(read, resumeFrom, stopAt, inbox, signals::latest);
        Feed feed = read.stream().connector().feed(context);
        Thread thread =
                new Thread(() -> run(feed, inbox), "weir-feed-" + read.stream().name());
        thread.setDaemon(true);
        thread.start();
        return new RunningFeed(feed, thread, signals);
    }

    private static void run(Feed feed, Inbox inbox) {
        try {
            feed.run();
            inbox.end(null);
        } catch (Throwable e) {
            inbox.end(e);
        }
    }

    void checkpointed(Map<String, String> positions) {
        feed.checkpointed(positions);
    }

    void stop() throws InterruptedException {
        signals.close();
        thread.interrupt();
        thread.join(STOP_MILLIS);
    }
}
