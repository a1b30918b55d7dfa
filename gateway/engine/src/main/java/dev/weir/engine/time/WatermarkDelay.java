package dev.weir.engine.time;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sets watermarks back as {@link Watermarks#toFlink} does, for those that Weir's own readers did not make. */
public final class WatermarkDelay<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    private final long holdBack;

    public WatermarkDelay(long holdBack) {
        this.holdBack = holdBack;
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        output.collect(element);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        super.processWatermark(new Watermark(Watermarks.toFlink(mark.getTimestamp(), holdBack)));
    }
}
