package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** An operator's watermark in its checkpoints. Flink's own starts afresh in each run, which would let late rows in. */
public final class SavedWatermark {
    private final ListState<Long> ofAllSubtasks;

    public SavedWatermark(StateInitializationContext context) throws Exception {
        ofAllSubtasks = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("watermark", LongSerializer.INSTANCE));
    }

    public long restored() throws Exception {
        long highest = Watermarks.NONE;
        for (long saved : ofAllSubtasks.get()) {
            highest = Math.max(highest, saved);
        }
        return highest;
    }

    public void save(long watermark) throws Exception {
        ofAllSubtasks.update(List.of(watermark));
    }
}
