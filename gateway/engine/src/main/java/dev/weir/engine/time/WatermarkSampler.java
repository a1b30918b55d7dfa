package dev.weir.engine.time;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** Passes on only the watermarks that the sink commits. There is one for each late row, too many to send them all. */
public final class WatermarkSampler<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Watermark unsent;

    @Override
    public void processElement(StreamRecord<T> element) {
        output.collect(element);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        unsent = mark;
        if (mark.getTimestamp() == Watermarks.END) {
            sendLatest();
        }
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        // Flink ignores the watermarks of an idle stream.
        sendLatest();
        super.processWatermarkStatus(status);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        sendLatest();
    }

    private void sendLatest() throws Exception {
        if (unsent != null) {
            super.processWatermark(unsent);
            unsent = null;
        }
    }
}
