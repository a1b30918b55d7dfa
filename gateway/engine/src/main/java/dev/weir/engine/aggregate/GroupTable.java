package dev.weir.engine.aggregate;

import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyTable;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Keys with their accumulators: a key's number is its group. */
public final class GroupTable {
    private static final int OVERHEAD = 160;

    private final Aggregates aggregates;
    private final HeapMeter meter;
    private final KeyTable keys;
    private final Accumulators accumulators;
    private long keyBytes;

    public GroupTable(Aggregates aggregates, int expected, HeapMeter owner) {
        this.aggregates = aggregates;
        meter = owner.part();
        meter.add(OVERHEAD);
        keys = new KeyTable(expected);
        accumulators = aggregates.newAccumulators(expected, meter);
    }

    public int size() {
        return keys.size();
    }

    public Accumulators accumulators() {
        return accumulators;
    }

    /** Counts what else belongs to this table, and is released with it. */
    public HeapMeter meter() {
        return meter;
    }

    /** The key's group, which is new and empty if the key is. */
    public int groupOf(Key key) {
        int known = keys.size();
        int group = keys.add(key);
        if (group == known) {
            accumulators.reserve(known + 1);
            long bytes = keys.bytes();
            if (bytes != keyBytes) {
                meter.add(bytes - keyBytes);
                keyBytes = bytes;
            }
        }
        return group;
    }

    /** The key's group, or {@link KeyTable#ABSENT}. */
    public int find(Key key) {
        return keys.find(key);
    }

    public void keyOf(int group, Key key) {
        keys.get(group, key);
    }

    public void write(DataOutputView out) throws IOException {
        Key key = new Key();
        out.writeInt(size());
        for (int group = 0; group < size(); group++) {
            keys.get(group, key);
            key.write(out);
            aggregates.write(accumulators, group, out);
        }
    }

    public static GroupTable read(Aggregates aggregates, HeapMeter owner, DataInputView in) throws IOException {
        Key key = new Key();
        int size = in.readInt();
        GroupTable table = new GroupTable(aggregates, size, owner);
        for (int i = 0; i < size; i++) {
            key.read(in);
            aggregates.read(table.accumulators, table.groupOf(key), in);
        }
        return table;
    }
}
