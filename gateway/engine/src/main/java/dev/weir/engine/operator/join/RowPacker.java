package dev.weir.engine.operator.join;

import dev.weir.engine.Initializer;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.state.RowBuffer;
import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one side of a window join into {@link RowBlock blocks}, so that the shuffle, the state store and the timers
 * deal with few records. It holds nothing back past a checkpoint, or past the watermark that closes its window.
 */
public final class RowPacker extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<RowData, byte[]> {
    private static final long serialVersionUID = 1L;
    private static final int FULL_BLOCK_BYTES = 24 << 10;
    private static final int MOST_BLOCKS = 16 * Sharding.SHARDS;

    private final JoinSide side;
    private final ZoneId zone;

    private transient KeyCodec keys;
    private transient Key key;
    private transient RowDataSerializer serializer;
    private transient Long2ObjectMap<OpenWindow> open;
    private transient int openBlocks;
    /** No open window closes before Flink's watermark reaches this. */
    private transient long firstDue;

    private record OpenWindow(long end, long due, @Nullable RowBuffer[] byShard) {}

    public RowPacker(JoinSide side, ZoneId zone) {
        this.side = side;
        this.zone = zone;
    }

    @Initializer
    @Override
    public void open() {
        keys = side.newKeyCodec();
        key = new Key();
        serializer = new RowDataSerializer(side.columns());
        open = new Long2ObjectLinkedOpenHashMap<>();
        firstDue = Watermarks.END;
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws IOException {
        RowData row = element.getValue();
        long end = side.windowEnd(row);
        keys.encode(row, key);
        int shard = Sharding.shardOf(key);
        OpenWindow window = windowAt(end);
        RowBuffer block = window.byShard[shard];
        if (block == null) {
            block = RowBlock.newBuffer();
            window.byShard[shard] = block;
            openBlocks++;
        }
        block.add(serializer.toBinaryRow(row));
        if (block.bytes() >= FULL_BLOCK_BYTES) {
            send(window, shard);
        } else if (Math.max(openBlocks, open.size()) > MOST_BLOCKS) {
            sendAll();
        }
    }

    private OpenWindow windowAt(long end) {
        OpenWindow window = open.get(end);
        if (window == null) {
            window = new OpenWindow(end, WindowJoinSpec.due(end, zone), new RowBuffer[Sharding.SHARDS]);
            open.put(end, window);
            firstDue = Math.min(firstDue, window.due);
        }
        return window;
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (mark.getTimestamp() >= firstDue) {
            sendDueBy(mark.getTimestamp());
        }
        super.processWatermark(mark);
    }

    /** While this side is idle, the other alone closes windows. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        sendAll();
        super.processWatermarkStatus(status);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
        sendAll();
    }

    @Override
    public void finish() throws IOException {
        sendAll();
    }

    private void sendAll() throws IOException {
        sendDueBy(Watermarks.END);
    }

    private void sendDueBy(long watermark) throws IOException {
        firstDue = Watermarks.END;
        for (var windows = open.values().iterator(); windows.hasNext(); ) {
            OpenWindow window = windows.next();
            if (window.due > watermark) {
                firstDue = Math.min(firstDue, window.due);
                continue;
            }
            windows.remove();
            for (int shard = 0; shard < Sharding.SHARDS; shard++) {
                send(window, shard);
            }
        }
    }

    private void send(OpenWindow window, int shard) throws IOException {
        RowBuffer block = window.byShard[shard];
        if (block != null) {
            window.byShard[shard] = null;
            openBlocks--;
            output.collect(new StreamRecord<>(RowBlock.of(shard, window.end, block)));
        }
    }
}
