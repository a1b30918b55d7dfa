package dev.weir.engine.operator.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.state.MemoryBudget;
import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.apache.flink.streaming.util.MockOutput;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.OutputTag;

/** Runs the subtasks of one window operator in Flink's harness, and holds their output to the sink's rules. */
final class WindowRig implements AutoCloseable {
    private static final int KEY_GROUPS = 128;

    /** From (key, start, end, pane index) to (aggregates…, pane timing). A session's end follows its aggregates. */
    final Map<List<Object>, List<Object>> table = new HashMap<>();

    final List<LedgerEntry> ledger = new ArrayList<>();

    private final WindowSpec spec;
    private final Sharding sharding;
    private final List<KeyedOneInputStreamOperatorTestHarness<Integer, RowData, RowData>> subtasks = new ArrayList<>();
    private final SharedResources taskManager = new SharedResources();
    private final long memory;
    private long checkpoints;
    private long clock;

    WindowRig(WindowSpec spec, int parallelism, long memory) throws Exception {
        this.spec = spec;
        sharding = new Sharding(spec.grouping());
        this.memory = memory;
        start(parallelism, null, 0);
    }

    private void start(int parallelism, OperatorSubtaskState saved, int formerParallelism) throws Exception {
        for (int index = 0; index < parallelism; index++) {
            var operator = new WindowOperator(spec) {
                @Override
                protected MemoryBudget openBudget() {
                    return new MemoryBudget(new Worker(taskManager, "job"), memory);
                }
            };
            var subtask = new KeyedOneInputStreamOperatorTestHarness<Integer, RowData, RowData>(
                    operator, sharding, Types.INT, KEY_GROUPS, parallelism, index);
            subtask.setOutputCreator(harness -> new Downstream());
            subtask.setup();
            subtask.setProcessingTime(clock);
            if (saved != null) {
                subtask.initializeState(AbstractStreamOperatorTestHarness.repartitionOperatorState(
                        saved, KEY_GROUPS, formerParallelism, parallelism, index));
            }
            subtask.open();
            subtasks.add(subtask);
        }
    }

    void add(RowData row) throws Exception {
        int index =
                KeyGroupRangeAssignment.assignKeyToParallelOperator(sharding.getKey(row), KEY_GROUPS, subtasks.size());
        subtasks.get(index).processElement(new StreamRecord<>(row));
    }

    void advance(long watermark) throws Exception {
        for (var subtask : subtasks) {
            subtask.processWatermark(Watermarks.toFlink(watermark, spec.firing().holdBack()));
        }
    }

    void passTime(long millis) throws Exception {
        clock += millis;
        for (var subtask : subtasks) {
            subtask.setProcessingTime(clock);
        }
    }

    OperatorSubtaskState checkpoint() throws Exception {
        checkpoints++;
        OperatorSubtaskState[] states = new OperatorSubtaskState[subtasks.size()];
        for (int i = 0; i < states.length; i++) {
            subtasks.get(i).prepareSnapshotPreBarrier(checkpoints);
            states[i] = subtasks.get(i).snapshot(checkpoints, 0);
        }
        return AbstractStreamOperatorTestHarness.repackageState(states);
    }

    void restart(int parallelism) throws Exception {
        OperatorSubtaskState saved = checkpoint();
        int former = subtasks.size();
        close();
        start(parallelism, saved, former);
    }

    void endInput() throws Exception {
        advance(Watermarks.END);
        for (var subtask : subtasks) {
            subtask.endInput();
        }
    }

    int storedEntries() {
        return subtasks.stream()
                .mapToInt(subtask -> subtask.numKeyedStateEntries())
                .sum();
    }

    <T> List<T> entries(Class<T> kind) {
        return ledger.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    LedgerEntry.WindowProgress progress() {
        List<LedgerEntry.WindowProgress> all = entries(LedgerEntry.WindowProgress.class);
        return all.get(all.size() - 1);
    }

    @Override
    public void close() throws Exception {
        for (var subtask : subtasks) {
            subtask.close();
        }
        subtasks.clear();
    }

    private final class Downstream extends MockOutput<RowData> {
        private long watermark = Watermarks.NONE;

        Downstream() {
            super(List.of());
        }

        @Override
        public void emitWatermark(Watermark mark) {
            assertThat(mark.getTimestamp()).isGreaterThan(watermark);
            watermark = mark.getTimestamp();
        }

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
            ledger.add((LedgerEntry) record.getValue());
        }

        @Override
        public void collect(StreamRecord<RowData> record) {
            GenericRowData row = (GenericRowData) record.getValue();
            List<Object> fields = new ArrayList<>();
            for (int i = 0; i < row.getArity(); i++) {
                fields.add(plain(row.getField(i)));
            }
            int start = 1 + spec.aggregates().size();
            List<Object> key = new ArrayList<>(fields.subList(0, 1));
            List<Object> values = new ArrayList<>(fields.subList(1, start));
            key.add(fields.get(start));
            (spec.shape().merges() ? values : key).add(fields.get(start + 1));
            if (spec.firing().hasPanes()) {
                key.add(fields.get(start + 3));
                values.add(fields.get(start + 4));
            }
            if (!spec.firing().corrects()) {
                assertThat((long) fields.get(start + 2)).as("window_time").isGreaterThan(watermark);
            }
            apply(row.getRowKind(), key, values);
        }

        private void apply(RowKind kind, List<Object> key, List<Object> values) {
            if (kind == RowKind.INSERT) {
                assertThat(table.put(key, values))
                        .as("the row that INSERT %s replaces", key)
                        .isNull();
            } else if (kind == RowKind.DELETE) {
                assertThat(table.remove(key)).as("the row deleted at %s", key).isEqualTo(values);
            } else {
                assertThat(kind).isEqualTo(RowKind.UPDATE_AFTER);
                assertThat(spec.firing().corrects() || spec.firing().firesEarly())
                        .isTrue();
                table.put(key, values);
            }
        }

        private Object plain(Object field) {
            if (field instanceof TimestampData time) {
                return time.getMillisecond();
            }
            return field instanceof StringData ? field.toString() : field;
        }
    }
}
