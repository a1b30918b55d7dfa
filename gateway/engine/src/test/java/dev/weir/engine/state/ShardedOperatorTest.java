package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.RowType;
import org.junit.jupiter.api.Test;

/** Builds an operator that has no windows on the state layer. The window operator's tests do the rest. */
class ShardedOperatorTest {
    private static final KeyColumns KEY = new KeyColumns(RowType.of(new BigIntType(), new BigIntType()), List.of(0));

    private record Event(long key, long time) {}

    /** Numbers each key's rows in event-time order, as the watermark passes them. */
    private static final class Numbering extends ShardedOperator<KeyedRow> {
        private static final long serialVersionUID = 1L;

        private final long memory;
        private final transient Map<Event, Long> results;
        private final transient KeyedRow current = newRow();
        private transient boolean muted;

        Numbering(long memory, Map<Event, Long> results) {
            this.memory = memory;
            this.results = results;
        }

        @Override
        protected MemoryBudget openBudget() {
            return new MemoryBudget(new Worker(new SharedResources(), "job"), memory);
        }

        @Override
        public void processElement(StreamRecord<RowData> element) throws IOException {
            current.set(element.getValue(), element.getValue().getLong(1));
            shards.add(current);
        }

        @Override
        public void processWatermark(Watermark mark) throws IOException {
            shards.advance(mark.getTimestamp());
        }

        @Override
        protected void settled() {
            forwardWatermark(0);
        }

        @Override
        public KeyedRow newRow() {
            return new KeyedRow(KEY);
        }

        @Override
        public void setMuted(boolean value) {
            muted = value;
        }

        @Override
        public ShardState<KeyedRow> newState(HeapMeter meter) {
            return new ShardState<>() {
                private final PriorityQueue<Event> waiting = new PriorityQueue<>(Comparator.comparingLong(Event::time));
                private final Map<Long, Long> counts = new HashMap<>();

                @Override
                public void add(KeyedRow row, long watermark) {
                    waiting.add(new Event(row.row.getLong(0), row.time));
                    meter.add(100);
                }

                @Override
                public long due() {
                    return waiting.isEmpty() ? Watermarks.END : waiting.element().time + 1;
                }

                @Override
                public void advance(long watermark) {
                    while (!waiting.isEmpty() && waiting.element().time < watermark) {
                        Event event = waiting.remove();
                        long number = counts.merge(event.key, 1L, Long::sum);
                        if (!muted) {
                            assertThat(results.put(event, number))
                                    .as("an earlier result")
                                    .isNull();
                        }
                    }
                }

                @Override
                public boolean isEmpty() {
                    return waiting.isEmpty() && counts.isEmpty();
                }

                @Override
                public void write(DataOutputView out) throws IOException {
                    out.writeInt(waiting.size());
                    for (Event event : waiting) {
                        out.writeLong(event.key);
                        out.writeLong(event.time);
                    }
                    out.writeInt(counts.size());
                    for (Map.Entry<Long, Long> count : counts.entrySet()) {
                        out.writeLong(count.getKey());
                        out.writeLong(count.getValue());
                    }
                }

                @Override
                public void read(DataInputView in, long watermark) throws IOException {
                    for (int left = in.readInt(); left > 0; left--) {
                        waiting.add(new Event(in.readLong(), in.readLong()));
                    }
                    for (int left = in.readInt(); left > 0; left--) {
                        counts.put(in.readLong(), in.readLong());
                    }
                    meter.add(100L * (waiting.size() + counts.size()));
                }
            };
        }
    }

    @Test
    void resultsDependNeitherOnMemoryNorOnRestores() throws Exception {
        for (long memory : new long[] {1, 3_000, Long.MAX_VALUE / 4}) {
            Random random = new Random(memory);
            List<Event> events = new ArrayList<>();
            Map<Event, Long> results = new HashMap<>();
            OperatorSubtaskState saved = null;
            for (int run = 0; run < 5; run++) {
                try (var task = new KeyedOneInputStreamOperatorTestHarness<Integer, RowData, RowData>(
                        new Numbering(memory, results), new Sharding(KEY), Types.INT, 128, 1, 0)) {
                    task.initializeState(saved);
                    task.open();
                    for (int row = 0; row < 200; row++) {
                        long now = events.size();
                        // Up to 30 rows out of order, and no two at one time.
                        Event event = new Event(random.nextInt(20), (now + random.nextInt(30)) * 1000 + now);
                        events.add(event);
                        task.processElement(new StreamRecord<>(GenericRowData.of(event.key, event.time)));
                        task.processWatermark(now * 1000);
                        if (row % 40 == 39) {
                            task.prepareSnapshotPreBarrier(now);
                            saved = task.snapshot(now, 0);
                        }
                    }
                    if (run == 4) {
                        task.endInput();
                    }
                }
            }

            Map<Event, Long> expected = new HashMap<>();
            Map<Long, Long> counts = new HashMap<>();
            events.sort(Comparator.comparingLong(Event::time));
            events.forEach(event -> expected.put(event, counts.merge(event.key, 1L, Long::sum)));
            assertThat(results).as("with %d bytes", memory).isEqualTo(expected);
        }
    }
}
