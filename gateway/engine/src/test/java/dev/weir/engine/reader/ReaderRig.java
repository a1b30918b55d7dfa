package dev.weir.engine.reader;

import dev.weir.engine.JobContext;
import dev.weir.engine.connector.kafka.KafkaConnector;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.CollectorOutput;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.OutputTag;

/** A live {@link StreamReader} with the test as its fetcher and its clock. Each row is just its event time. */
public final class ReaderRig {
    /** @param behind the watermark that had been sent before the row, if it was later than the row; else NONE */
    record Seen(long time, long behind, boolean traced) {}

    private static final RowType COLUMNS = RowType.of(new BigIntType());
    private static final Decoder CSV = Formats.decoder(
            Format.Use.READ_FILES, Map.of("format", "csv"), new Decoder.Request(COLUMNS, List.of(0), ZoneOffset.UTC));

    final List<Seen> seen = new ArrayList<>();
    long now = 1_800_000_000_000L;
    long watermark = Watermarks.NONE;
    SourceProgress progress;
    LedgerEntry.RowsRead rowsRead;
    final SharedResources shared = new SharedResources();
    FetchBuffer buffer;
    StreamReader reader;

    private final StreamRead read;

    ReaderRig(Map<String, String> options, long delay, long lateness) {
        read = readOf(new KafkaConnector(), options, delay, lateness);
        start();
    }

    /** Of a stream whose one column, {@code f0}, is a number. */
    public static StreamRead readOf(Connector connector, Map<String, String> options, long delay, long lateness) {
        return new StreamRead(
                new JobContext(1, 0, new PostgresAddress("", "", ""), ZoneOffset.UTC),
                new StreamDefinition(new TableName("public", "s"), connector, COLUMNS, List.of(), List.of(), options),
                new Extent.AsDeclared(),
                new StreamRead.Columns(List.of(0), List.of(), List.of()),
                StreamRead.TimeKind.INSTANT,
                new StreamRead.Lateness(lateness, 0, true),
                new Program(delay),
                new StreamRead.JobTraits(true, false, true, false));
    }

    public static PartitionQueue newQueue() {
        return new FetchBuffer().open(FetchContext.ONLY_PARTITION);
    }

    /** Null if the queue is empty. */
    public static Fetched poll(PartitionQueue queue) {
        return queue.view().next() == null ? null : queue.take();
    }

    static boolean isFilteredOut(long time) {
        return time % 17 == 0;
    }

    /** The partition is assigned at its first use. */
    PartitionQueue queue(String partition) throws InterruptedException {
        if (reader.snapshot().stream().noneMatch(split -> split.name().equals(partition))) {
            reader.add(List.of(PartitionSplit.at(partition, null)));
        }
        return buffer.queues(List.of(partition)).get(0);
    }

    /** One more stream, of the rig's job or of another. */
    StreamAlignment streamOf(String job) {
        return new StreamAlignment(StreamAlignment.membersIn(new Worker(shared, job)), () -> {});
    }

    void deliver(String partition, long... times) throws InterruptedException {
        RowBatch batch = CSV.decode(
                Arrays.stream(times)
                        .mapToObj(time -> Long.toString(time).getBytes(StandardCharsets.UTF_8))
                        .toList(),
                String::valueOf);
        queue(partition).add(new Fetched.Rows(batch, () -> "", false));
    }

    void drain() throws Exception {
        InputStatus status;
        do {
            status = reader.step();
        } while (status == InputStatus.MORE_AVAILABLE);
    }

    /** Flink's operators forget their watermark in a restore, so this one does too. */
    void restart() throws IOException {
        List<PartitionSplit> state = new ArrayList<>();
        for (PartitionSplit split : reader.snapshot()) {
            state.add(PartitionSplit.SERIALIZER.deserialize(1, PartitionSplit.SERIALIZER.serialize(split)));
        }
        reader.alignment().close();
        start();
        watermark = Watermarks.NONE;
        reader.add(state);
    }

    private void start() {
        buffer = new FetchBuffer();
        reader = new StreamReader("id", read, new Worker(shared, "job"), buffer, new Recorder(), () -> now);
    }

    private final class Recorder extends CollectorOutput<RowData> {
        Recorder() {
            super(new ArrayList<>());
        }

        @Override
        public void collect(StreamRecord<RowData> record) {
            long time = record.getValue().getLong(0);
            seen.add(new Seen(
                    time,
                    time < watermark ? watermark : Watermarks.NONE,
                    !record.getValue().isNullAt(1)));
        }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
            if (record.getValue() instanceof LedgerEntry.RowsRead read) {
                rowsRead = read;
            } else {
                progress = (SourceProgress) record.getValue();
            }
        }

        @Override
        public void emitWatermark(Watermark mark) {
            watermark = Watermarks.fromFlink(mark.getTimestamp(), 0);
        }
    }

    private record Program(long delay) implements RowProgram {
        @Override
        public void open(RuntimeContext context) {}

        @Override
        public long eventTime(RowData row) {
            return row.getLong(0);
        }

        @Override
        public long watermark(RowData row, long eventTime) {
            return eventTime - delay;
        }

        @Override
        public RowData finish(RowData row, byte[] trace) {
            return isFilteredOut(row.getLong(0)) ? null : GenericRowData.of(row.getLong(0), trace);
        }

        @Override
        public void close() {}
    }
}
