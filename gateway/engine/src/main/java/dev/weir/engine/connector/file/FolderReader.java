package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.Delivery;
import dev.weir.engine.reader.Inbox;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamRead;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Reads what is new in a followed folder, one listing at a time. A last line without a line end waits until its file
 * has been left alone for so long that it must be finished.
 */
final class FolderReader implements AutoCloseable {
    /** A writer that buffers its output writes whole blocks, and may take any time to fill the next. */
    private static final int BLOCK_BYTES = 4096;

    private static final long BLOCK_PATIENCE_MILLIS = Duration.ofHours(1).toMillis();

    /** With this many bytes, a file shows whether it is an archive at all. */
    private static final int SIGNATURE_BYTES = 8;

    /**
     * @param caughtUp whether no row is about to come from the files as they were
     * @param nextFinish when a file that ends in the middle of a row will count as finished
     */
    record Outcome(boolean caughtUp, long nextFinish) {}

    private final Inbox.Lane lane;
    private final FileDelivery delivery;
    private final FolderLog log;
    private final FolderSurvey survey;
    private final HeldFiles held;
    private final long finishedAfter;
    private final boolean timed;

    /** The files that end in the middle of a row, as they were when that was found, by ordinal. */
    private final Map<Long, FileMark> unfinished = new HashMap<>();

    /** Those of them that were never seen to grow. Their last rows are likely whole, so time waits for them. */
    private final Set<Long> awaited = new HashSet<>();

    private long reportedChanges;
    private long heldAtChange;

    FolderReader(StreamRead read, Inbox.Lane lane, FolderLog.Position from) {
        this.lane = lane;
        delivery = new FileDelivery(read, lane);
        log = new FolderLog(from);
        held = new HeldFiles(log);
        survey = new FolderSurvey(FileOptions.scopeOf(read.stream()), log);
        finishedAfter = new StreamOptions(read.stream().options())
                .millis(FileOptions.FINISHED_AFTER)
                .orElseThrow();
        timed = read.time() != StreamRead.TimeKind.NONE;
        // Time goes on waiting for the files that it did before a restart, which are among these.
        from.files().stream()
                .filter(mark -> !mark.done() && mark.cut() != null)
                .forEach(mark -> leaveUnfinished(mark.at(mark.rows(), null, false), false));
    }

    /** A position without rows lets time go on, so none is reported while that waits. */
    void reportPosition() throws InterruptedException {
        if (awaited.isEmpty()) {
            reportedChanges = log.changeCount();
            lane.put(new Delivery.Moved(position()));
        }
    }

    /** For a query, which can't wait for a writer. */
    void readPresent() throws IOException, InterruptedException {
        readNew(System.currentTimeMillis(), true);
        for (FileMark mark : unfinished.values()) {
            lane.put(new Delivery.Notice(mark.file() + " ends in the middle of a row, which was left out."));
        }
    }

    /** @param everyFile false to let new files wait behind an earlier one whose last row is {@link #awaited} */
    Outcome readNew(long now, boolean everyFile) throws IOException, InterruptedException {
        boolean wasWaiting = !awaited.isEmpty();
        boolean steady = false;
        while (!steady) {
            List<FileMark> present = survey.take(now);
            Set<Long> listed = ordinalsOf(present);
            List<FileMark> marks = new ArrayList<>(held.departed(listed, now, finishedAfter));
            Set<Long> departed = ordinalsOf(marks);
            unfinished.keySet().removeIf(ordinal -> !listed.contains(ordinal) && !departed.contains(ordinal));
            awaited.retainAll(unfinished.keySet());
            marks.removeIf(mark -> !hasNews(mark, now));
            marks.addAll(survey.inReadingOrder(
                    present.stream().filter(mark -> hasNews(mark, now)).toList()));
            steady = read(marks, now, everyFile);
            if (log.changeCount() != heldAtChange) {
                held.hold(listed);
                heldAtChange = log.changeCount();
            }
        }
        // This also ends the wait of time, if the file that it waited for has gone or grown.
        if (wasWaiting || log.changeCount() != reportedChanges) {
            reportPosition();
        }
        return new Outcome(
                awaited.isEmpty(),
                unfinished.values().stream().mapToLong(this::finishOf).min().orElse(Long.MAX_VALUE));
    }

    private static Set<Long> ordinalsOf(List<FileMark> marks) {
        return marks.stream().map(FileMark::ordinal).collect(Collectors.toSet());
    }

    private boolean hasNews(FileMark mark, long now) {
        FileMark seen = unfinished.get(mark.ordinal());
        return !mark.done() && (seen == null || !seen.equals(mark) || !isYoung(mark, now));
    }

    /** Tells whether the listing is dealt with. It is not if a file has changed, or has been put off for nothing. */
    private boolean read(List<FileMark> marks, long now, boolean everyFile) throws IOException, InterruptedException {
        lane.behindBy(marks.size());
        if (marks.isEmpty()) {
            return true;
        }
        List<FileInput> inputs = marks.stream()
                .map(mark -> held.rest(mark, isYoung(mark, now) && !mark.compressed()))
                .toList();
        try (FileBatches batches = new FileBatches(delivery.format(), inputs)) {
            for (int i = 0; i < marks.size(); i++) {
                FileMark mark = marks.get(i);
                if (!everyFile && waits(mark)) {
                    List<FileMark> begun = marks.subList(i, marks.size()).stream()
                            .filter(other -> !waits(other))
                            .toList();
                    return read(begun, now, false) && !awaited.isEmpty();
                }
                if (!readFile(batches, mark, now)) {
                    return false;
                }
                lane.fetched(1);
            }
        }
        return true;
    }

    private boolean waits(FileMark mark) {
        return mark.cut() == null && !awaited.isEmpty() && !unfinished.containsKey(mark.ordinal());
    }

    private boolean readFile(FileBatches batches, FileMark start, long now) throws IOException, InterruptedException {
        FileMark seen = unfinished.remove(start.ordinal());
        boolean wasAwaited = awaited.remove(start.ordinal());
        boolean grew = seen == null ? start.cut() != null : !wasAwaited || seen.size() != start.size();
        FileMark mark = start;
        try {
            for (boolean more = true; more; ) {
                FileBatch batch = Objects.requireNonNull(batches.take());
                more = !batch.endsFile();
                mark = mark.at(Math.max(mark.rows(), batch.after().rows()), batch.end(), !more && !batch.leavesText());
                log.record(mark);
                if (!more && !mark.done()) {
                    leaveUnfinished(mark, grew);
                }
                boolean holdsTime = awaited.stream().anyMatch(other -> other != start.ordinal());
                delivery.deliver(batch, batch.rows().size(), position(), holdsTime);
            }
        } catch (WeirException fault) {
            if (hasChanged(mark, fault)) {
                return false;
            }
            if (isYoung(mark, now) && mayBeCutShort(mark, fault)) {
                leaveUnfinished(mark, grew);
            } else {
                log.record(mark.at(mark.rows(), mark.cut(), true));
                lane.put(new Delivery.Unreadable(mark.file(), fault.getMessage(), position()));
            }
        }
        return true;
    }

    private void leaveUnfinished(FileMark mark, boolean grew) {
        unfinished.put(mark.ordinal(), mark);
        if (timed && !grew && !endsWithBlock(mark)) {
            awaited.add(mark.ordinal());
        }
    }

    /** The rows that the log has counted, of the files that still have them. */
    void readAgain() throws IOException, InterruptedException {
        Map<Long, FileMark> left = new TreeMap<>();
        log.marks().stream().filter(mark -> mark.rows() > 0).forEach(mark -> left.put(mark.ordinal(), mark));
        long lost = log.forgottenThrough();
        Map<Long, Long> delivered = new HashMap<>();
        boolean steady = false;
        while (!steady) {
            List<FileMark> found = survey.take(System.currentTimeMillis()).stream()
                    .filter(mark -> left.containsKey(mark.ordinal()))
                    .sorted(Comparator.comparingLong(FileMark::ordinal))
                    .toList();
            List<FileInput> inputs = found.stream()
                    .map(mark -> mark.at(delivered.getOrDefault(mark.ordinal(), 0L), null, false)
                            .rest(false))
                    .toList();
            steady = true;
            try (FileBatches batches = new FileBatches(delivery.format(), inputs)) {
                for (int i = 0; i < found.size() && steady; i++) {
                    steady = readCounted(batches, found.get(i), delivered);
                    if (steady) {
                        left.remove(found.get(i).ordinal());
                    }
                }
            }
        }
        lost = left.keySet().stream().reduce(lost, Math::max);
        if (lost > 0) {
            lane.put(new Delivery.Lost(lost));
        }
    }

    private boolean readCounted(FileBatches batches, FileMark mark, Map<Long, Long> delivered)
            throws IOException, InterruptedException {
        try {
            for (boolean more = true; more; ) {
                FileBatch batch = Objects.requireNonNull(batches.take());
                more = !batch.endsFile();
                int size = (int) Math.min(batch.rows().size(), Math.max(0, mark.rows() - batch.firstRow()));
                delivery.deliver(batch, size, () -> "", false);
                delivered.merge(mark.ordinal(), (long) size, Long::sum);
            }
            return true;
        } catch (WeirException fault) {
            // If the file is the same, the job has set the rest of it aside already.
            return !hasChanged(mark, fault);
        }
    }

    /** Passes on a fault that is not the file's own. */
    private boolean hasChanged(FileMark mark, WeirException fault) throws IOException {
        if (Thread.currentThread().isInterrupted() || fault.code() == ErrorCode.PERMISSION_DENIED) {
            throw fault;
        }
        if (fault.code() == ErrorCode.UNDEFINED_FILE
                || fault.getCause() instanceof Fingerprint.Mismatch
                || fault.getCause() instanceof ClosedChannelException
                || (!held.hasDeparted(mark) && !mark.fingerprint().isStartOf(mark.path()))) {
            return true;
        }
        if (fault.code().fault() != ErrorCode.Fault.USER) {
            throw fault;
        }
        return false;
    }

    private boolean mayBeCutShort(FileMark mark, WeirException fault) {
        return mark.compressed()
                ? mark.size() < SIGNATURE_BYTES
                        || (fault.getCause() != null && !(fault.getCause() instanceof Compression.NotAnArchive))
                : delivery.format().failsIfCutShort();
    }

    /** A time in the future says nothing about the writer, unless it is near enough to be a clock that is off. */
    private boolean isYoung(FileMark mark, long now) {
        return now < finishOf(mark) && mark.modified() < now + BLOCK_PATIENCE_MILLIS;
    }

    private long finishOf(FileMark mark) {
        return mark.modified() + (endsWithBlock(mark) ? Math.max(finishedAfter, BLOCK_PATIENCE_MILLIS) : finishedAfter);
    }

    private static boolean endsWithBlock(FileMark mark) {
        return mark.size() % BLOCK_BYTES == 0;
    }

    @Override
    public void close() {
        held.close();
    }

    private Supplier<String> position() {
        Supplier<FolderLog.Position> position = log.position();
        return () -> StateText.write(position.get());
    }
}
