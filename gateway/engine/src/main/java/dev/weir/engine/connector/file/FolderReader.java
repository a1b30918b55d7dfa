package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Cut;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamRead;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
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
import java.util.stream.IntStream;

/**
 * Reads what is new in a followed folder, one listing at a time. A last line without a line end waits until its file's
 * {@link Writers} have finished.
 */
final class FolderReader implements AutoCloseable {
    private static final long DOUBT_PAUSE_MILLIS = 200;

    /** With this many bytes, a file shows whether it is an archive at all. */
    private static final int SIGNATURE_BYTES = 8;

    /**
     * @param caughtUp whether no row is about to come from the files as they were
     * @param nextFinish when a file that is being waited for may be finished
     */
    record Outcome(boolean caughtUp, long nextFinish) {}

    private final PartitionQueue queue;
    private final FileOutput output;
    private final FolderLog log;
    private final FolderSurvey survey;
    private final HeldFiles held;
    private final Writers writers;
    private final boolean timed;

    /** The files that end in the middle of a row, as they were when that was found, by ordinal. */
    private final Map<Long, FileMark> unfinished = new HashMap<>();

    /** Those of them that came whole. Their last rows are likely whole, so time waits for them. */
    private final Set<Long> awaited = new HashSet<>();

    /** See {@link FolderSurvey.Listing#inDoubt}. Time waits for such a file too. */
    private boolean inDoubt;

    private long reportedChanges;
    private long heldAtChange;

    FolderReader(StreamRead read, PartitionQueue queue, FolderLog.Position from) {
        this.queue = queue;
        output = new FileOutput(read, queue);
        log = new FolderLog(from);
        held = new HeldFiles(log);
        writers = new Writers(new StreamOptions(read.stream().options()).millis(FileOptions.FINISHED_AFTER));
        survey = new FolderSurvey(FileOptions.scopeOf(read.stream()), log, writers, held);
        timed = read.hasEventTime();
        // Time goes on waiting for the files that it did before a restart, which are among these.
        from.files().stream()
                .filter(mark -> !mark.done() && mark.cut() != null)
                .forEach(mark -> leaveUnfinished(mark.at(mark.rows(), null, false)));
    }

    /** A position without rows lets time go on, so none is reported while that waits. */
    void reportPosition() throws InterruptedException {
        if (!holdsTime()) {
            reportedChanges = log.changeCount();
            queue.put(new Fetched.Moved(position()));
        }
    }

    private boolean holdsTime() {
        return inDoubt || !awaited.isEmpty();
    }

    /** For a query, which can't wait for a writer. */
    void readPresent() throws IOException, InterruptedException {
        readNew(System.currentTimeMillis(), true);
        // A copy is told from its original only once that has been read.
        readNew(System.currentTimeMillis(), true);
        for (FileMark mark : unfinished.values()) {
            queue.put(new Fetched.Notice(mark.file() + " ends in the middle of a row, which was left out."));
        }
    }

    /** @param everyFile false to let new files wait behind an earlier one whose last row is {@link #awaited} */
    Outcome readNew(long now, boolean everyFile) throws IOException, InterruptedException {
        Outcome outcome = readListed(now, everyFile);
        for (long waited = 0; everyFile && inDoubt && waited <= writers.shortWait(); ) {
            Thread.sleep(DOUBT_PAUSE_MILLIS);
            waited += DOUBT_PAUSE_MILLIS;
            outcome = readListed(now + waited, true);
        }
        return outcome;
    }

    private Outcome readListed(long now, boolean everyFile) throws IOException, InterruptedException {
        boolean wasWaiting = holdsTime();
        boolean steady = false;
        while (!steady) {
            FolderSurvey.Listing listing = survey.take(now);
            inDoubt = listing.inDoubt();
            setAside(listing.leftOut());
            List<FileMark> present = listing.files();
            Set<Long> listed = FileMark.ordinalsOf(present);
            List<FileMark> marks = new ArrayList<>(held.departed(listed, now, writers.shortWait()));
            Set<Long> departed = FileMark.ordinalsOf(marks);
            unfinished.keySet().removeIf(ordinal -> !listed.contains(ordinal) && !departed.contains(ordinal));
            awaited.removeIf(
                    ordinal -> !unfinished.containsKey(ordinal) || writers.arePausing(unfinished.get(ordinal), now));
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
        long nextCheck = unfinished.values().stream()
                .mapToLong(mark -> writers.nextCheck(mark, held.hasDeparted(mark), now))
                .reduce(inDoubt ? now + DOUBT_PAUSE_MILLIS : Long.MAX_VALUE, Math::min);
        return new Outcome(!holdsTime(), nextCheck);
    }

    private void setAside(Map<Path, Path> copies) throws InterruptedException {
        for (Map.Entry<Path, Path> copy : copies.entrySet()) {
            String reason = "The file is a copy of the log " + copy.getValue() + ", whose lines count once."
                    + " If its rows are new, write them again under an unrelated name.";
            queue.put(new Fetched.Unreadable(copy.getKey().toString(), "", reason, position()));
        }
    }

    private boolean hasNews(FileMark mark, long now) {
        FileMark seen = unfinished.get(mark.ordinal());
        return !mark.done() && (seen == null || !seen.equals(mark) || isFinished(mark, now));
    }

    /** Tells whether the listing is dealt with. It is not if a file has changed, or has been put off for nothing. */
    private boolean read(List<FileMark> marks, long now, boolean everyFile) throws IOException, InterruptedException {
        queue.behindBy(marks.size());
        if (marks.isEmpty()) {
            return true;
        }
        List<FileInput> inputs =
                marks.stream().map(mark -> held.rest(mark, !mark.compressed())).toList();
        try (FileBatches batches = new FileBatches(output.format(), inputs)) {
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
                queue.fetched(1);
            }
        }
        return true;
    }

    private boolean waits(FileMark mark) {
        return mark.cut() == null && !awaited.isEmpty() && !unfinished.containsKey(mark.ordinal());
    }

    private boolean readFile(FileBatches batches, FileMark start, long now) throws IOException, InterruptedException {
        unfinished.remove(start.ordinal());
        awaited.remove(start.ordinal());
        FileMark mark = start;
        try {
            for (boolean more = true; more; ) {
                FileBatch batch = withoutRestOfLine(Objects.requireNonNull(batches.take()));
                more = !batch.endsFile();
                boolean unended = !more && (batch.leavesText() || !batch.end().betweenRows()) && !mark.compressed();
                boolean finished = unended && isFinished(mark, now);
                mark = advance(mark, batch, !more && !batch.leavesText() && !finished);
                if (!more && !mark.done() && !finished) {
                    leaveUnfinished(mark);
                }
                deliver(batch, mark, finished);
                if (finished) {
                    readEnding(mark);
                }
            }
        } catch (WeirException fault) {

            if (hasChanged(mark, fault)) {
                return false;
            }
            if (mayBeCutShort(mark, fault) && !isFinished(mark, now)) {
                leaveUnfinished(mark);
            } else {
                log.record(mark.at(mark.rows(), mark.cut(), true));
                queue.put(new Fetched.Unreadable(mark.file(), "", fault.getMessage(), position()));
            }
        }
        return true;
    }

    /**
     * Reads what follows the last line end of a finished file. If that is unreadable, it is set aside but not passed, so
     * that a writer who comes back to complete it loses nothing.
     */
    private void readEnding(FileMark start) throws InterruptedException {
        List<FileBatch> ending = new ArrayList<>();
        try (FileBatches batches = new FileBatches(output.format(), List.of(held.rest(start, false)))) {
            for (FileBatch batch = batches.take(); batch != null; batch = batches.take()) {
                ending.add(batch);
            }
        }
        RowBatch first = ending.get(0).rows();
        if (ending.size() == 1 && IntStream.range(0, first.size()).allMatch(row -> first.problem(row) != null)) {
            for (int row = 0; row < first.size(); row++) {
                log.record(start.at(start.rows(), start.cut(), row == first.size() - 1));
                setAside(first, row);
            }
            log.record(start.at(start.rows(), start.cut(), true));
            return;
        }
        FileMark mark = start;
        for (FileBatch decoded : ending) {
            FileBatch batch = withoutRestOfLine(decoded);
            mark = advance(mark, batch, batch.endsFile());
            deliver(batch, mark, false);
        }
    }

    /** That rest is no row of the file, so a job that reads the file again must find as many rows as this one. */
    private FileBatch withoutRestOfLine(FileBatch batch) throws InterruptedException {
        if (batch.rows().size() == 0 || !Cut.REST_OF_A_LINE.equals(batch.rows().problem(0))) {
            return batch;
        }
        setAside(batch.rows(), 0);
        return batch.withoutFirst();
    }

    private void setAside(RowBatch rows, int row) throws InterruptedException {
        String problem = Objects.requireNonNull(rows.problem(row));
        if (problem.equals(Cut.REST_OF_A_LINE)) {
            queue.put(new Fetched.Notice("A line was counted before it was whole: " + rows.position(row)
                    + ". See weir.rejected_rows, and raise 'source.finished-after'."));
        }
        queue.put(new Fetched.Unreadable(rows.position(row), rows.raw(row), problem, position()));
    }

    private FileMark advance(FileMark mark, FileBatch batch, boolean done) {
        // A mark without a cut may count a last row that this reading has left out.
        Cut cut = batch.firstRow() < mark.rows() ? null : batch.end();
        FileMark after = mark.at(mark.rows() + batch.rows().size(), cut, done);
        log.record(after);
        return after;
    }

    private void deliver(FileBatch batch, FileMark of, boolean endingFollows) throws InterruptedException {
        boolean backlog = endingFollows || inDoubt || awaited.stream().anyMatch(other -> other != of.ordinal());
        output.deliver(batch, batch.rows().size(), position(), backlog);
    }

    private void leaveUnfinished(FileMark mark) {
        unfinished.put(mark.ordinal(), mark);
        if (timed && Writers.cameWhole(mark)) {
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
            List<FileMark> found = survey.take(System.currentTimeMillis()).files().stream()
                    .filter(mark -> left.containsKey(mark.ordinal()))
                    .sorted(Comparator.comparingLong(FileMark::ordinal))
                    .toList();
            List<FileInput> inputs = found.stream()
                    .map(mark -> mark.at(delivered.getOrDefault(mark.ordinal(), 0L), null, false)
                            .rest(null, false))
                    .toList();
            steady = true;
            try (FileBatches batches = new FileBatches(output.format(), inputs)) {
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
            queue.put(new Fetched.Lost(lost));
        }
    }

    private boolean readCounted(FileBatches batches, FileMark mark, Map<Long, Long> delivered)
            throws IOException, InterruptedException {
        try {
            for (boolean more = true; more; ) {
                FileBatch batch = Objects.requireNonNull(batches.take());
                more = !batch.endsFile();
                int size = (int) Math.min(batch.rows().size(), Math.max(0, mark.rows() - batch.firstRow()));
                output.deliver(batch, size, () -> "", false);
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
                : output.format().failsIfCutShort();
    }

    private boolean isFinished(FileMark mark, long now) {
        return writers.haveFinished(mark, held.hasDeparted(mark), now);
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
