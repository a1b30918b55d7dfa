package dev.weir.engine.state;

import java.util.stream.IntStream;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Splits keys among a fixed number of shards. To Flink each shard is one key, so it routes rows, and moves state when
 * the parallelism changes, by whole shards. Stored state depends on all of this.
 *
 * <p>Say that the top six bits of the hash of the key {@code 'leeds'} are 40. Its rows are then in shard 40, with a
 * 64th of all other keys. Flink knows that shard by the first integer that falls in key group 80 of its 128. At a
 * parallelism of 2 the second subtask has the groups from 64, and so the shards from 32. At 4 the third has shard 40,
 * and Flink hands it that shard's {@link Blocks} without Weir moving a byte. So a million keys cost Flink 64, and a shard
 * is small enough to be taken off the heap and brought back whole.
 */
public final class Sharding implements KeySelector<RowData, Integer> {
    /** Also the most subtasks that one operator can keep busy. */
    public static final int SHARDS = 64;

    private static final long serialVersionUID = 1L;
    private static final int HASH_SHIFT = Long.SIZE - Integer.numberOfTrailingZeros(SHARDS);

    /** Chosen to spread evenly over any number of key groups that Flink picks by default. */
    private static final Integer[] FLINK_KEYS =
            IntStream.range(0, SHARDS).mapToObj(Sharding::findFlinkKey).toArray(Integer[]::new);

    private final KeyColumns keys;

    /** A selector can be shared by the threads of a task, and a codec can't. */
    private transient @Nullable ThreadLocal<Encoder> encoders;

    private record Encoder(KeyCodec codec, Key key) {}

    public Sharding(KeyColumns keys) {
        this.keys = keys;
    }

    public static int shardOf(Key key) {
        return (int) (key.hash() >>> HASH_SHIFT);
    }

    public static Integer flinkKeyOf(int shard) {
        return FLINK_KEYS[shard];
    }

    private static int findFlinkKey(int shard) {
        int keyGroups = KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM;
        int candidate = 0;
        while (KeyGroupRangeAssignment.assignToKeyGroup(candidate, keyGroups) != shard * keyGroups / SHARDS) {
            candidate++;
        }
        return candidate;
    }

    @Override
    public Integer getKey(RowData row) {
        if (encoders == null) {
            encoders = ThreadLocal.withInitial(() -> new Encoder(keys.newCodec(), new Key()));
        }
        Encoder encoder = encoders.get();
        encoder.codec.encode(row, encoder.key);
        return flinkKeyOf(shardOf(encoder.key));
    }
}
