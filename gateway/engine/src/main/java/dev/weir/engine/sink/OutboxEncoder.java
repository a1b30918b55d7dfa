package dev.weir.engine.sink;

import dev.weir.engine.Initializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;

/** Turns the rows of an {@code INSERT INTO} into {@link RowChunk chunks}, each row as its length and Flink's binary form. */
final class OutboxEncoder extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<RowData, byte[]> {
    private static final long serialVersionUID = 1L;

    private final RowType columns;
    private transient RowDataSerializer serializer;
    private transient RowChunk chunk;

    OutboxEncoder(RowType columns) {
        this.columns = columns;
    }

    @Initializer
    @Override
    public void open() {
        serializer = new RowDataSerializer(columns);

        // Updates and deletes go in the same chunks as new rows, since their order matters to a topic.
        chunk = new RowChunk(false, output);
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        BinaryRowData row = serializer.toBinaryRow(element.getValue());
        int length = row.getSizeInBytes();
        chunk.buffer.putInt(length);
        int start = chunk.buffer.extend(length);
        BinarySegmentUtils.copyToBytes(row.getSegments(), row.getOffset(), chunk.buffer.array(), start, length);
        chunk.endRow();
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        finish();
    }

    @Override
    public void finish() {
        chunk.send();
    }
}
