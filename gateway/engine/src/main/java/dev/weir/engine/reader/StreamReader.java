package dev.weir.engine.reader;

import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.reader.ReaderState.SavedPartition;
import dev.weir.engine.signal.JobSignals.Signal;
import dev.weir.engine.time.Watermarks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The reading task's side of one stream: takes items from the buffer one at a time, and keeps the accounts. */
final class StreamReader {
    private static final long REPORT_MILLIS = 500;

    private final String id;
    private final StreamRead read;
    private final FetchBuffer buffer;
    private final LongSupplier clock;
    private final TimeRules rules;
    private final Partitions partitions;
    private final RowEmitter emitter;
    private final boolean follows;

    /** When reading again: where the earlier job had got to, by partition. */
    private final Map<String, ReadPosition> earlier = new HashMap<>();

    private final Map<String, SavedPartition> restored = new HashMap<>();
    private CompletableFuture<Void> news = CompletableFuture.completedFuture(null);
    private String trouble = "";
    private long servedRequest;
    private long lostThrough = Watermarks.NONE;
    private long unreportedRows;
    private long reportedAt;
    private long changes;
    private boolean hadEnded;

    /** @param id the operator's own */
    StreamReader(
            String id, StreamRead read, FetchBuffer buffer, Output<StreamRecord<RowData>> output, LongSupplier clock) {
        this.id = id;
        this.read = read;
        this.buffer = buffer;
        this.clock = clock;

        follows = FetchContext.follows(read);
        boolean replays = read.stream().mode() == ReadMode.REPLAY && !(read.extent() instanceof Extent.Again);
        rules = TimeRules.of(read.stream().options(), read.time(), read.job().zone());
        boolean timed = (follows || replays) && read.time() != StreamRead.TimeKind.NONE;
        partitions = new Partitions(rules, timed);
        reportedAt = clock.getAsLong();
        emitter = new RowEmitter(read, output, timed);
        if (read.extent() instanceof Extent.Again again) {
            earlier.putAll(ReadPosition.of(read, again.positions()));
        }
    }

    void restore(ReaderState state) {
        emitter.restore(state);
        hadEnded = state.ended();
        servedRequest = state.servedRequest();
        state.partitions().forEach(saved -> restored.put(saved.name(), saved));
        buffer.queues(state.partitions().stream().map(SavedPartition::name).toList());
        adoptNewQueues();
    }

    boolean hadEnded() {
        return hadEnded;
    }

    /** Where a live fetcher must stop, if it is being read again. */
    @Nullable
    Map<String, String> stopAt() {
        if (!(read.extent() instanceof Extent.Again)) {
            return null;
        }
        Map<String, String> positions = new HashMap<>();
        earlier.forEach((partition, bookmark) -> positions.put(partition, bookmark.at()));
        return positions;
    }

    /**
     * Handles at most one item, so that checkpoints fall between items.
     *
     * @param alignment see {@link StreamAlignment#exchange}
     */
    InputStatus step(UnaryOperator<StreamAlignment.Status> alignment) throws Exception {
        news = buffer.watch();
        Throwable failure = buffer.failure();
        boolean fetcherEnded = buffer.hasEnded();
        Partition next = partitions.next(catchUp(alignment));
        if (next != null) {
            handle(next, next.queue.take());
            changes++;
            return InputStatus.MORE_AVAILABLE;
        }
        if (failure != null) {
            ExceptionUtils.rethrowException(failure);
        }
        if (fetcherEnded && partitions.all().stream().allMatch(partition -> partition.view.next() == null)) {
            finish();
            return InputStatus.END_OF_INPUT;
        }
        return InputStatus.NOTHING_AVAILABLE;
    }

    /**
     * Brings time up to date with the partitions and with the job's other streams.
     *
     * @return the watermark that no partition may run far ahead of
     */
    long catchUp(UnaryOperator<StreamAlignment.Status> alignment) {
        adoptNewQueues();
        if (partitions.refresh() || !trouble.equals(buffer.trouble())) {
            trouble = buffer.trouble();
            changes++;
        }
        settleTime();
        long slowest = partitions.slowestUnread();
        boolean idle = partitions.allIdle();
        StreamAlignment.Status job = alignment.apply(
                new StreamAlignment.Status(follows ? slowest : Watermarks.END, emitter.watermark(), idle));
        if (idle && emitter.advanceTo(job.watermark())) {
            changes++;
        }
        return follows ? job.slowest() : slowest;
    }

    /** Completes when another step is worth taking. */
    CompletableFuture<Void> available() {
        return news;
    }

    /** Grows whenever there is something new for a checkpoint to hold or report. */
    long changes() {
        return changes;
    }

    void reportProgress() {
        emitter.report(new LedgerEntry.SourceProgress(
                read.stream().name().toString(),
                id,
                unreportedRows,
                emitter.watermark(),
                servedRequest,
                lostThrough,
                trouble,
                emitter.delay(),
                emitter.takeDisorder(),
                partitions.all().stream()
                        .map(partition -> partition.progress(follows))
                        .toList()));
        unreportedRows = 0;
        reportedAt = clock.getAsLong();
    }

    ReaderState snapshot() {
        List<SavedPartition> saved =
                partitions.all().stream().map(Partition::save).toList();
        return new ReaderState(ReaderState.VERSION, emitter.watermark(), hadEnded, servedRequest, saved);
    }

    private void adoptNewQueues() {
        for (FetchBuffer.PartitionQueue queue : buffer.takeNewQueues()) {
            Partition partition = new Partition(queue, clock.getAsLong());
            SavedPartition saved = restored.remove(queue.name());
            if (saved != null) {
                partition.restore(saved);
            }
            ReadPosition counted = earlier.get(queue.name());
            if (counted != null) {
                partition.census = counted.resumeCensus(true);
            }
            partitions.all().add(partition);
            changes++;
        }
    }

    private void settleTime() {
        if (emitter.advanceTo(partitions.watermark(emitter.watermark()))) {
            changes++;
        }
        Signal signal = partitions.all().isEmpty() ? buffer.servedWithoutPartitions() : partitions.served();
        if (signal.request() > servedRequest) {
            servedRequest = signal.request();
            if (read.time() != StreamRead.TimeKind.NONE) {
                emitter.advanceTo(signal.advanceTo());
            }
            changes++;
            reportProgress();
        }
    }

    private void handle(Partition partition, Fetched item) {
        if (item instanceof Fetched.Rows rows) {
            partition.backlog = rows.backlog();
            if (follows) {
                LiveArrivals.note(rows.writtenBy());
            }
            long horizon = follows ? rules.horizon(clock.getAsLong()) : Watermarks.END;
            emitter.emit(rows.batch(), partition, partitions.ceilingFor(partition), horizon);
            emitter.advanceTo(emitter.watermark());
            partition.position = rows.position();
            partition.silent = false;
            partition.lastRowAt = clock.getAsLong();
            unreportedRows += rows.batch().count();
            if (!read.liveJob() && partition.lastRowAt >= reportedAt + REPORT_MILLIS) {
                reportProgress();
            }
        } else if (item instanceof Fetched.Moved moved) {
            partition.position = moved.position();
            partition.backlog = false;
        } else if (item instanceof Fetched.Unreadable unreadable) {
            emitter.report(new LedgerEntry.RejectedRow(
                    read.stream().name().toString(), unreadable.where(), unreadable.raw(), unreadable.reason()));
            partition.position = unreadable.position();
            unreportedRows++;
        } else if (item instanceof Fetched.Notice notice) {
            emitter.report(new LedgerEntry.Notice(notice.text()));
        } else if (item instanceof Fetched.Lost lost) {
            partition.lostOrdinal = lost.lastOrdinal();
        } else if (item instanceof Fetched.Served served) {
            partition.served = served.signal();
        } else {
            partition.ended = true;
        }
    }

    /** Compaction removes only the versions of a key that a later one has replaced, and leaves the first offset alone. */
    private boolean isOnlyCompacted(Partition again) {
        return read.stream().connector().compactsByKey()
                && !read.upsertKey().isEmpty()
                && again.lostOrdinal == Long.MAX_VALUE;
    }

    /** The highest event time that a row now gone from a partition may have had. Without event time, that is any. */
    private long lostBefore(String name, ReadPosition bookmark) {
        Optional<Partition> again = partitions.all().stream()
                .filter(partition -> partition.name().equals(name))
                .findAny();
        if (again.filter(this::isOnlyCompacted).isPresent()) {
            return Watermarks.NONE;
        }
        if (read.time() == StreamRead.TimeKind.NONE) {
            return again.map(bookmark::lacksRows).orElse(bookmark.rows() > 0) ? Watermarks.END : Watermarks.NONE;
        }
        return again.map(bookmark::lostThrough).orElseGet(bookmark::highestTime);
    }

    private void finish() {
        earlier.forEach((name, bookmark) -> lostThrough = Math.max(lostThrough, lostBefore(name, bookmark)));
        servedRequest = Long.MAX_VALUE;

        emitter.advanceTo(Watermarks.END);
        reportProgress();
    }
}
