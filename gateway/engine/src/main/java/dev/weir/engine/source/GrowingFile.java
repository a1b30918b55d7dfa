package dev.weir.engine.source;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.file.FileBatch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One reading of a file that someone may still be writing. Its last row is kept back while it could be half a row. */
final class GrowingFile {
    /** How long a writer may pause in the middle of a line. */
    static final long PATIENCE_MILLIS = 5000;

    private final FeedContext context;
    private final Inbox.Lane lane;
    private final FolderLog log;
    private final FileMark start;
    private final boolean patient;
    private long rows;
    private @Nullable FileBatch held;

    /** @param patient false when a flush or a query wants whatever is there now */
    GrowingFile(FeedContext context, Inbox.Lane lane, FolderLog log, FileMark start, boolean patient) {
        this.context = context;
        this.lane = lane;
        this.log = log;
        this.start = start;
        this.patient = patient;
        rows = start.rows();
    }

    void accept(FileBatch batch) throws InterruptedException {
        if (batch.rows().size() == 0) {
            FileRows.deliver(context, lane, batch, 0, log.position(), start.ordinal());
        } else {
            release(0);
            held = batch;
        }
        if (batch.endsFile()) {
            boolean whole = !hasGrown() && !(isYoung() && endsMidLine());
            release(whole ? 0 : 1);
            log.record(start.at(rows, whole));
            lane.put(new Delivery.Moved(log.position()));
        }
    }

    /** The fault may be only that the file's end is still missing. */
    void fail(WeirException fault) throws InterruptedException {
        boolean whole = !hasGrown() && !isYoung();
        release(whole ? 0 : 1);
        log.record(start.at(rows, whole));
        lane.put(
                whole
                        ? new Delivery.Unreadable(start.file(), fault.getMessage(), log.position())
                        : new Delivery.Moved(log.position()));
    }

    private void release(int keptBack) throws InterruptedException {
        FileBatch batch = held;
        held = null;
        if (batch != null) {
            int size = batch.rows().size() - keptBack;
            rows = batch.after(size).rows();
            log.record(start.at(rows, false));
            FileRows.deliver(context, lane, batch, size, log.position(), start.ordinal());
        }
    }

    private boolean hasGrown() {
        return Path.of(start.file()).toFile().length() > start.size();
    }

    private boolean isYoung() {
        return patient && Math.abs(System.currentTimeMillis() - start.modified()) < PATIENCE_MILLIS;
    }

    private boolean endsMidLine() {
        if (start.size() == 0 || start.file().matches("(?is).*\\.(gz|gzip|bz2|xz|deflate)")) {
            return false;
        }
        try (RandomAccessFile file = new RandomAccessFile(start.file(), "r")) {
            file.seek(start.size() - 1);
            return file.read() != '\n';
        } catch (IOException e) {
            // It has been moved away, so it will grow no more.
            return false;
        }
    }
}
