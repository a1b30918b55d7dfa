package dev.weir.engine.reader;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.RowTrace;
import dev.weir.engine.time.Watermarks;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/**
 * Sends each row on or rejects it, and moves the watermark as if after every row.
 *
 * <p>A new watermark waits until a row comes that is earlier than it, or until the batch ends. A row at or after the
 * watermark belongs to no window that it closes, so no operator can tell the difference.
 */
final class RowEmitter {
    private static final int LONGEST_QUOTED_ROW = 300;

    private final StreamRead read;
    private final String source;
    private final boolean setsAside;
    private final boolean measuresDisorder;
    private final boolean countsTimes;
    private final boolean holdsChanges;
    private final boolean uniquePositions;
    private final DisorderCounts disorder = new DisorderCounts();
    private final Output<StreamRecord<RowData>> output;
    private final StreamRecord<RowData> record = new StreamRecord<>(null);
    private long watermark = Watermarks.NONE;
    private long sent = Watermarks.NONE;
    private long leastDelay = Long.MAX_VALUE;
    private long greatestDelay = Long.MIN_VALUE;

    /** @param measuresDisorder whether rows can be late, so that their disorder is worth counting */
    RowEmitter(StreamRead read, Output<StreamRecord<RowData>> output, boolean measuresDisorder) {
        this.measuresDisorder = measuresDisorder;
        holdsChanges = read.stream().holdsChanges();
        uniquePositions = read.stream().has(StreamProfile.Trait.UNIQUE_POSITIONS);
        this.read = read;
        countsTimes = read.stream().isLive() && !(read.extent() instanceof Extent.PresentRows);
        this.output = output;
        source = read.stream().name().toString();
        setsAside =
                read.traits().live() || read.stream().isLive() || read.stream().ignoresParseErrors();
    }

    void restore(long saved) {
        watermark = Math.max(watermark, saved);
    }

    /** Flink sends the last watermark itself. */
    void end() {
        watermark = Watermarks.END;
        sent = Watermarks.END;
    }

    /**
     * @param ceiling how far the other partitions let the watermark go
     * @param horizon the latest believable event time
     */
    void emit(RowBatch batch, Partition partition, long ceiling, long horizon) {
        RowProgram program = read.program();
        boolean timed = read.hasEventTime();
        long own = partition.watermark;
        long latest = partition.highestTime;
        for (int i = 0, size = batch.size(); i < size; i++) {
            String problem = batch.problem(i);
            if (problem != null) {
                reject(batch, i, ErrorCode.UNREADABLE_ROW, problem, setsAside);
                continue;
            }
            RowData row = batch.row(i);
            long time;
            RowData finished;
            // Once the time is accepted, any failure is the query's own, and another rule says if it is set aside.
            boolean timeAccepted = !timed;
            try {
                time = timed ? program.eventTime(row) : Watermarks.END;
                if (timed && time != Watermarks.NONE && time <= horizon) {
                    if (countsTimes) {
                        partition.counts.count(time);
                    }
                    long proposed = program.watermark(row, time);
                    timeAccepted = true;
                    // Only a row this far behind can prove too late, so only it carries its whole text along.
                    boolean suspect = time < watermark && time + read.lateness().allowed() < watermark;
                    finished = program.finish(
                            row, suspect && read.lateness().traced() ? trace(batch, i, partition) : null);
                    own = Math.max(own, proposed);
                    latest = Math.max(latest, time);
                    if (measuresDisorder) {
                        measure(latest - time, time - proposed);
                    }
                } else if (!timed || (holdsChanges && passesUntimed(batch.kind(i), time))) {
                    time = Watermarks.END;
                    finished = program.finish(row, null);
                } else {
                    throw badTime(time, batch, i);
                }
            } catch (WeirException e) {
                if (e.code().fault() == ErrorCode.Fault.RESOURCE) {
                    throw e;
                }
                reject(
                        batch,
                        i,
                        e.code(),
                        e.getMessage(),
                        timeAccepted ? read.traits().setsFailuresAside() : setsAside);
                continue;
            }
            if (finished != null) {
                if (time < watermark && sent < watermark) {
                    sendWatermark();
                }
                if (holdsChanges) {
                    finished.setRowKind(batch.kind(i));
                }
                output.collect(record.replace(finished));
            }
            watermark = Math.max(watermark, Math.min(own, ceiling));
        }
        partition.watermark = own;
        partition.highestTime = latest;
        partition.rows += batch.size();
    }

    /**
     * The deletion of a key has no event time. And a row that will be taken back can't be rejected for being ahead of
     * the clock, as it may no longer be by then; it only leaves the watermark alone.
     */
    private boolean passesUntimed(RowKind kind, long time) {
        return read.columns().upsertKey().isEmpty()
                ? time != Watermarks.NONE
                : time == Watermarks.NONE && kind == RowKind.DELETE;
    }

    private void measure(long behind, long delay) {
        disorder.count(behind);
        leastDelay = Math.min(leastDelay, delay);
        greatestDelay = Math.max(greatestDelay, delay);
    }

    Map<Long, Long> takeDisorder() {
        return disorder.take();
    }

    /** -1 unless it has been the same for every row. */
    long delay() {
        return leastDelay == greatestDelay ? leastDelay : -1;
    }

    /** Tells whether anything was sent. */
    boolean advanceTo(long time) {
        watermark = Math.max(watermark, time);
        if (sent == watermark) {
            return false;
        }
        sendWatermark();
        return true;
    }

    long watermark() {
        return watermark;
    }

    void report(LedgerEntry entry) {
        output.collect(Ledger.TAG, new StreamRecord<>(entry));
    }

    private void sendWatermark() {
        sent = watermark;
        output.emitWatermark(
                new Watermark(Watermarks.toFlink(watermark, read.lateness().holdBack())));
    }

    private byte[] trace(RowBatch batch, int index, Partition partition) {
        long ordinal = uniquePositions ? 0 : partition.rows + index;
        String place = source + '\n' + batch.position(index) + '\n' + ordinal;
        UUID hash = UUID.nameUUIDFromBytes(place.getBytes(StandardCharsets.UTF_8));
        long origin = hash.getMostSignificantBits() ^ hash.getLeastSignificantBits();
        return RowTrace.encode(origin == RowTrace.NO_ORIGIN ? 1 : origin, source, batch.wholeRow(index));
    }

    private WeirException badTime(long time, RowBatch batch, int index) {
        if (time == Watermarks.NONE) {
            return new WeirException(
                    ErrorCode.INVALID_VALUE, ("The event time is missing. " + batch.absentFields(index)).strip());
        }
        Instant instant = Instant.ofEpochMilli(time);
        Object shown =
                read.time() == StreamRead.TimeKind.INSTANT ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        return new WeirException(
                ErrorCode.INVALID_VALUE,
                "The event time " + shown + " is further in the future than 'scan.watermark.max-future' allows.");
    }

    private void reject(RowBatch batch, int index, ErrorCode code, String reason, boolean setAside) {
        if (setAside) {
            report(new LedgerEntry.RejectedRow(source, batch.position(index), batch.raw(index), reason));
            return;
        }
        Map<String, String> options = read.stream().options();
        throw new WeirException(code, batch.position(index) + ": " + reason)
                .withDetail("The row is: " + StringUtils.abbreviate(batch.raw(index), LONGEST_QUOTED_ROW))
                .withHint(
                        Formats.nameIn(options).isEmpty()
                                ? null
                                : "With " + Formats.optionsIn(options).quoted("ignore-parse-errors") + " = 'true' on "
                                        + source + ", such rows go to weir.rejected_rows instead.");
    }
}
