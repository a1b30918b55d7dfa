package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Accumulators;
import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.time.WallClock;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.types.RowKind;

/** Builds result rows and sends them on. It is muted while work whose outcome was already sent is done again. */
final class ResultEmitter {
    enum Timing {
        EARLY,
        ON_TIME,
        LATE
    }

    private final WindowSpec spec;
    private final Aggregates aggregates;
    private final WallClock clock;
    private final WallClock zoneClock;
    private final Output<StreamRecord<RowData>> output;
    private final WindowLedger ledger;
    private final KeyCodec keys;
    private final GenericRowData row;
    private final StreamRecord<RowData> record;
    private final int firstAggregate;
    private final int firstProperty;
    private final int firstPaneColumn;
    private long start;
    private long end;
    private long corrections;
    private boolean muted;

    ResultEmitter(
            WindowSpec spec,
            Aggregates aggregates,
            WallClock clock,
            Output<StreamRecord<RowData>> output,
            WindowLedger ledger) {
        this.spec = spec;
        this.aggregates = aggregates;
        this.clock = clock;
        zoneClock = new WallClock(spec.time().zone());
        this.output = output;
        this.ledger = ledger;
        keys = spec.grouping().newCodec();
        firstAggregate = spec.grouping().columns().size();
        firstProperty = firstAggregate + spec.aggregates().size();
        firstPaneColumn = firstProperty + spec.properties().size();
        row = new GenericRowData(firstPaneColumn + (spec.firing().hasPanes() ? 2 : 0));
        record = new StreamRecord<>(row);
    }

    boolean isMuted() {
        return muted;
    }

    void setMuted(boolean value) {
        muted = value;
    }

    /** Names the window of the rows that follow. */
    void window(long windowStart, long windowEnd) {
        if (muted || (windowStart == start && windowEnd == end)) {
            return;
        }
        start = windowStart;
        end = windowEnd;
        List<WindowSpec.Property> properties = spec.properties();
        for (int i = 0; i < properties.size(); i++) {
            row.setField(
                    firstProperty + i,
                    switch (properties.get(i)) {
                        case START -> TimestampData.fromEpochMillis(shown(start));
                        case START_INSTANT -> TimestampData.fromEpochMillis(start);
                        case END -> TimestampData.fromEpochMillis(shown(end));
                        // In an hour that repeats this is the later instant, so it is never behind the watermark.
                        case EVENT_TIME -> TimestampData.fromEpochMillis(clock.reaches(end) - 1);
                        case PROCESSING_TIME -> null;
                    });
        }
    }

    private long shown(long bound) {
        return spec.shape().merges() ? zoneClock.wallTime(bound) : bound;
    }

    /** Names the pane of the row that follows. */
    void pane(int index, Timing timing) {
        row.setField(firstPaneColumn, index);
        row.setField(firstPaneColumn + 1, StringData.fromString(timing.name().toLowerCase(Locale.ROOT)));
    }

    void write(RowKind kind, Key key, Accumulators from, int group) {
        write(kind, key, from, group, from, group);
    }

    /** For a group whose retractable aggregates are held apart from the others. */
    void write(RowKind kind, Key key, Accumulators retractable, int group, Accumulators others, int otherGroup) {
        if (muted) {
            return;
        }
        keys.decode(key, row);
        try {
            aggregates.retractable().results(retractable, group, row, firstAggregate);
            aggregates.mergeOnly().results(others, otherGroup, row, firstAggregate);
        } catch (WeirException fault) {
            if (kind != RowKind.DELETE) {
                ledger.rejectResult(row, shown(start), shown(end), fault);
            }
            // An earlier result may stand, and is now wrong. A deletion needs only the key, so the other fields may
            // keep the last row's values, as long as there are any.
            if (kind != RowKind.INSERT && !lacksRequiredAggregate()) {
                send(RowKind.DELETE);
            }
            return;
        }
        send(kind);
    }

    private void send(RowKind kind) {
        row.setRowKind(kind);
        output.collect(record.replace(row));
    }

    private boolean lacksRequiredAggregate() {
        return IntStream.range(0, spec.aggregates().size())
                .anyMatch(i -> row.isNullAt(firstAggregate + i)
                        && !spec.aggregates().get(i).resultType().isNullable());
    }

    void tooLate(Arrival arrival, long watermark) {
        if (!muted) {
            ledger.tooLate(arrival.row, arrival.time, watermark);
        }
    }

    /** Counts a row that changed a window after it had closed. */
    void corrected() {
        if (!muted && spec.accounting().countsCorrections()) {
            corrections++;
        }
    }

    long takeCorrections() {
        long count = corrections;
        corrections = 0;
        return count;
    }
}
