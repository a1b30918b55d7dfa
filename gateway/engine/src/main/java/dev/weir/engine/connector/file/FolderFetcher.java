package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamOptions;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a folder: reads each new file, and whatever is added to the end of one that it has read. */
record FolderFetcher(FetchContext context, PartitionQueue queue) {
    private static final long RETRY_MILLIS = 1000;

    void run() throws IOException, InterruptedException {
        Map<String, String> stopAt = context.stopAt();
        String saved = (stopAt == null ? context.resumeFrom() : stopAt).get(FetchContext.ONLY_PARTITION);
        FolderLog.Position from = saved == null ? start() : StateText.read(saved, FolderLog.Position.class);
        try (FolderReader reader = new FolderReader(context.read(), queue, from)) {
            if (stopAt != null) {
                reader.readAgain();
            } else if (context.follows()) {
                follow(reader);
            } else {
                reader.readPresent();
            }
        }
    }

    private FolderLog.Position start() {
        return context.replaced().stream()
                .findAny()
                .map(replaced -> FolderSurvey.rewind(
                        StateText.read(replaced, FolderLog.Position.class),
                        FileOptions.scopeOf(context.read().stream())))
                .orElse(FolderLog.Position.START);
    }

    private void follow(FolderReader reader) throws IOException, InterruptedException {
        long interval = new StreamOptions(context.read().stream().options())
                .millis(FileOptions.MONITOR_INTERVAL)
                .orElseThrow();
        FlushRequest served = FlushRequest.NONE;
        long nextListing = 0;
        reader.reportPosition();
        while (true) {
            FlushRequest request = context.buffer().flushRequest();
            boolean asked = !request.equals(served);
            long now = System.currentTimeMillis();
            if (asked || now >= nextListing) {
                FolderReader.Outcome outcome = read(reader, now, asked);
                if (outcome == null) {
                    Thread.sleep(RETRY_MILLIS);
                    continue;
                }
                nextListing = Math.min(now + interval, outcome.nextFinish());
                if (outcome.caughtUp()) {
                    queue.caughtUp(now);
                } else {
                    queue.notCaughtUp();
                }
                if (asked) {
                    served = request;
                    queue.put(new Fetched.Served(request));
                }
            }
            context.buffer().rest(nextListing - System.currentTimeMillis());
        }
    }

    /** Null while the folder is missing, or has a file that is closed to Weir, as a new one can be for a moment. */
    private FolderReader.@Nullable Outcome read(FolderReader reader, long now, boolean everyFile)
            throws IOException, InterruptedException {
        try {
            FolderReader.Outcome outcome = reader.readNew(now, everyFile);
            context.buffer().reportTrouble("");
            return outcome;
        } catch (WeirException e) {
            if (e.code() != ErrorCode.UNDEFINED_FILE && e.code() != ErrorCode.PERMISSION_DENIED) {
                throw e;
            }
            context.buffer().reportTrouble(e.getMessage());
            return null;
        }
    }
}
