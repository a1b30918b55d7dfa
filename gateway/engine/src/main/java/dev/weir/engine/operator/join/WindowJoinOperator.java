package dev.weir.engine.operator.join;

import dev.weir.engine.Initializer;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/**
 * Stores the blocks that two {@link RowPacker packers} send, and joins a shard's rows when their window closes. Only
 * the smaller side of one shard is then in memory.
 */
public final class WindowJoinOperator extends JoinOperator<Integer, Long>
        implements TwoInputStreamOperator<byte[], byte[], RowData> {
    private static final long serialVersionUID = 1L;

    private final WindowJoinSpec spec;

    private transient Store left;
    private transient Store right;
    private transient InternalTimerService<Long> timers;

    public WindowJoinOperator(WindowJoinSpec spec) {
        super(spec.condition());
        this.spec = spec;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        super.open();
        left = new Store("left", spec.left());
        right = new Store("right", spec.right());
        timers = getInternalTimerService("windows", LongSerializer.INSTANCE, this);
    }

    @Override
    public void processElement1(StreamRecord<byte[]> element) throws Exception {
        left.add(element.getValue());
    }

    @Override
    public void processElement2(StreamRecord<byte[]> element) throws Exception {
        right.add(element.getValue());
    }

    @Override
    public void onEventTime(InternalTimer<Integer, Long> timer) throws Exception {
        long window = timer.getNamespace();
        boolean holdsLeft = !spec.onlyFilters() && left.bytes(window) < right.bytes(window);
        var join = new HashJoin(spec, holdsLeft, this::passes, this::send);
        (holdsLeft ? left : right).drain(window, join::hold);
        (holdsLeft ? right : left).drain(window, join::pass);
        join.finish();
    }

    /** One side's blocks for the current shard, by window. A block is stored under the sum of the lengths before it. */
    private final class Store {
        private final JoinSide side;
        private final MapStateDescriptor<Long, byte[]> blocks;
        private final ValueStateDescriptor<Long> length;

        Store(String name, JoinSide side) {
            this.side = side;
            blocks = new MapStateDescriptor<>(name, LongSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE);
            length = new ValueStateDescriptor<>(name + "-length", LongSerializer.INSTANCE);
        }

        long bytes(long window) throws Exception {
            return Objects.requireNonNullElse(lengthOf(window).value(), 0L);
        }

        void add(byte[] block) throws Exception {
            long window = RowBlock.windowEnd(block);
            long offset = bytes(window);
            blocksOf(window).put(offset, block);
            lengthOf(window).update(offset + block.length);
            if (offset == 0) {
                timers.registerEventTimeTimer(window, WindowJoinSpec.due(window, spec.zone()));
            }
        }

        void drain(long window, Consumer<RowData> action) throws Exception {
            long end = bytes(window);
            lengthOf(window).clear();
            MapState<Long, byte[]> stored = blocksOf(window);
            for (long offset = 0; offset < end; ) {
                byte[] block = stored.get(offset);
                stored.remove(offset);
                RowBlock.forEachRow(block, side.columns().getFieldCount(), action);
                offset += block.length;
            }
        }

        private MapState<Long, byte[]> blocksOf(long window) throws Exception {
            return getPartitionedState(window, LongSerializer.INSTANCE, blocks);
        }

        private ValueState<Long> lengthOf(long window) throws Exception {
            return getPartitionedState(window, LongSerializer.INSTANCE, length);
        }
    }
}
