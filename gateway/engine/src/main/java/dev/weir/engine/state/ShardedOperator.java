package dev.weir.engine.state;

import dev.weir.engine.Initializer;
import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;

/**
 * An operator whose state is in {@link Shards}. It is keyed by {@link Sharding}. A subclass hands the shards its rows and
 * watermarks, and must be ready to make states by the time that it calls {@link #open}.
 */
public abstract class ShardedOperator<R extends KeyedRow> extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData>, BoundedOneInput, ShardState.Factory<R> {
    private static final long serialVersionUID = 1L;

    /** The name under which checkpoints have the blocks, whatever is in them. */
    private static final String BLOCKS = "windows";

    protected transient Shards<R> shards;

    private transient SavedWatermark savedWatermark;
    private transient MemoryBudget budget;
    private transient long forwarded;

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        savedWatermark = new SavedWatermark(context);
    }

    @Initializer
    @Override
    public void open() throws Exception {
        MapState<Long, byte[]> state = getPartitionedState(
                new MapStateDescriptor<>(BLOCKS, LongSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
        KeyGroupRange own = ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange();
        int keyGroups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        Map<Integer, Blocks> blocks = new TreeMap<>();
        for (int shard = 0; shard < Sharding.SHARDS; shard++) {
            Integer key = Sharding.flinkKeyOf(shard);
            if (own.contains(KeyGroupRangeAssignment.assignToKeyGroup(key, keyGroups))) {
                blocks.put(shard, new Blocks(state, () -> setCurrentKey(key)));
            }
        }
        budget = openBudget();
        shards = new Shards<>(this, blocks, budget, savedWatermark.restored());
        forwarded = Watermarks.NONE;
        shards.catchUp();
    }

    protected MemoryBudget openBudget() {
        return new MemoryBudget(Worker.of(getContainingTask().getEnvironment()), MemoryBudget.FIFTH_OF_HEAP);
    }

    /** State is reached by shard, and seldom, so Flink need not work out a key for each row. */
    @Override
    public void setKeyContextElement1(@SuppressWarnings("rawtypes") StreamRecord record) {}

    /** Sends on the highest watermark whose results have all been sent, set back by a lag. */
    protected final void forwardWatermark(long lag) {
        long settled = shards.settledThrough();
        if (settled > forwarded) {
            forwarded = settled;
            output.emitWatermark(new Watermark(Watermarks.toFlink(settled, lag)));
        }
    }

    /** Called before each checkpoint and at the end of input, when every result that is due has been sent. */
    protected abstract void settled();

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
        shards.flush();
        settled();
    }

    @Override
    public void endInput() throws IOException {
        shards.advance(Watermarks.END);
        shards.flush();
        settled();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        shards.save();
        savedWatermark.save(shards.watermark());
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(budget, super::close);
    }
}
