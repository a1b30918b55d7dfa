package dev.weir.engine.reader;

import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.ExceptionUtils;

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
    private final StreamAlignment alignment;
    private final LiveArrivals arrivals;
    private final boolean follows;

    /** When reading again: where the earlier job had got to, by partition. */
    private final Map<String, ReadPosition> earlier = new HashMap<>();

    private CompletableFuture<Void> news = CompletableFuture.completedFuture(null);
    private String trouble = "";
    private long servedRequest;
    private long lostThrough = Watermarks.NONE;
    private long unreportedRows;
    private long reportedAt;
    private long changes;

    /** @param id the operator's own */
    StreamReader(
            String id,
            StreamRead read,
            Worker worker,
            FetchBuffer buffer,
            Output<StreamRecord<RowData>> output,
            LongSupplier clock) {
        this.id = id;
        this.read = read;
        this.buffer = buffer;
        this.clock = clock;

        follows = read.follows();
        alignment = new StreamAlignment(
                read.isAligned() ? StreamAlignment.membersIn(worker) : new ArrayList<>(), buffer::wakeTask);
        arrivals = LiveArrivals.of(worker);
        boolean replays = read.stream().mode() == ReadMode.REPLAY && !(read.extent() instanceof Extent.Again);
        rules = TimeRules.of(read.stream().options(), read.time(), read.job().zone());
        boolean timed = (follows || replays) && read.hasEventTime();
        partitions = new Partitions(rules, timed);
        reportedAt = clock.getAsLong();
        emitter = new RowEmitter(read, output, timed);
        if (read.extent() instanceof Extent.Again again) {
            earlier.putAll(ReadPosition.of(read, again.positions()));
        }
    }

    void add(List<PartitionSplit> splits) {
        for (PartitionSplit split : splits) {
            emitter.restore(split.streamWatermark());
            servedRequest = Math.max(servedRequest, split.servedRequest());
            if (!split.name().equals(PartitionSplit.NO_PARTITION)) {
                Partition partition = new Partition(split, buffer.open(split.name()), clock.getAsLong());
                ReadPosition counted = earlier.get(split.name());
                if (counted != null) {
                    partition.counts = counted.resumeCounts(true);
                }
                partitions.all().add(partition);
                changes++;
            }
        }
    }

    boolean hasPartitions() {
        return !partitions.all().isEmpty();
    }

    boolean hasEnded() {
        return servedRequest == PartitionSplit.ENDED;
    }

    StreamAlignment alignment() {
        return alignment;
    }

    /** Handles at most one item, so that checkpoints fall between items. */
    InputStatus step() throws Exception {
        news = buffer.watch();
        Throwable failure = buffer.failure();
        boolean fetcherEnded = buffer.hasEnded();
        Partition next = partitions.next(catchUp());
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
    long catchUp() {
        if (partitions.refresh() || !trouble.equals(buffer.trouble())) {
            trouble = buffer.trouble();
            changes++;
        }
        settleTime();
        long slowest = partitions.slowestUnread();
        boolean idle = partitions.allIdle();
        StreamAlignment.Status job = alignment.exchange(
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
        String source = read.stream().name().toString();
        emitter.report(new LedgerEntry.RowsRead(source, unreportedRows, emitter.takeDisorder()));
        emitter.report(new LedgerEntry.SourceProgress(
                source,
                id,
                emitter.watermark(),
                servedRequest,
                lostThrough,
                trouble,
                emitter.delay(),
                partitions.all().stream()
                        .map(partition -> partition.progress(follows))
                        .toList()));
        unreportedRows = 0;
        reportedAt = clock.getAsLong();
    }

    List<PartitionSplit> snapshot() {
        return PartitionSplit.ofReader(
                partitions.all().stream().map(Partition::save).toList(), emitter.watermark(), servedRequest);
    }

    private void settleTime() {
        if (emitter.advanceTo(partitions.watermark(emitter.watermark()))) {
            changes++;
        }
        FlushRequest request = partitions.all().isEmpty() ? buffer.servedWithoutPartitions() : partitions.served();
        if (request.number() > servedRequest) {
            servedRequest = request.number();
            if (read.hasEventTime()) {
                emitter.advanceTo(request.advanceTo());
            }
            changes++;
            reportProgress();
        }
    }

    private void handle(Partition partition, Fetched item) {
        if (item instanceof Fetched.Rows rows) {
            partition.backlog = rows.backlog();
            if (follows) {
                arrivals.note(rows.writtenBy());
            }
            long horizon = follows ? rules.horizon(clock.getAsLong()) : Watermarks.END;
            emitter.emit(rows.batch(), partition, partitions.ceilingFor(partition), horizon);
            emitter.advanceTo(emitter.watermark());
            partition.position = rows.position();
            partition.silent = false;
            partition.lastRowAt = clock.getAsLong();
            unreportedRows += rows.batch().count();
            if (!read.traits().live() && partition.lastRowAt >= reportedAt + REPORT_MILLIS) {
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
            partition.served = served.request();
        } else {
            partition.ended = true;
        }
    }

    /** Compaction removes only the versions of a key that a later one has replaced, and leaves the first offset alone. */
    private boolean isOnlyCompacted(Partition again) {
        return read.stream().has(StreamProfile.Trait.COMPACTED_BY_KEY)
                && !read.columns().upsertKey().isEmpty()
                && again.lostOrdinal == Long.MAX_VALUE;
    }

    /** The highest event time that a row now gone from a partition may have had. Without event time, that is any. */
    private long lostBefore(String name, ReadPosition reached) {
        Optional<Partition> again = partitions.all().stream()
                .filter(partition -> partition.name.equals(name))
                .findAny();
        if (again.filter(this::isOnlyCompacted).isPresent()) {
            return Watermarks.NONE;
        }
        if (!read.hasEventTime()) {
            return again.map(reached::lacksRows).orElse(reached.rows() > 0) ? Watermarks.END : Watermarks.NONE;
        }
        return again.map(reached::lostThrough).orElseGet(reached::highestTime);
    }

    private void finish() {
        earlier.forEach((name, reached) -> lostThrough = Math.max(lostThrough, lostBefore(name, reached)));
        servedRequest = PartitionSplit.ENDED;
        emitter.end();
        alignment.exchange(new StreamAlignment.Status(Watermarks.END, Watermarks.END, false));
        reportProgress();
    }
}
