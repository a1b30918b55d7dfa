package dev.weir.engine.collect;

import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.SerializedValue;

/** Ends a job whose rows a client follows. It gathers them into batches, and offers each to its {@link BatchHolder}. */
public final class ClientSink extends AbstractStreamOperatorFactory<Void>
        implements OneInputStreamOperatorFactory<RowData, Void>, CoordinatedOperatorFactory<Void> {
    /** The operator's uid, to which the client sends its requests. */
    public static final String UID = "weir-collect";

    private static final long serialVersionUID = 1L;
    private static final int BATCH_BYTES = 256 << 10;
    private static final long BATCH_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 200;

    private final TypeSerializer<RowData> serializer;

    private ClientSink(TypeSerializer<RowData> serializer) {
        this.serializer = serializer;
    }

    /** One task takes all the rows, so that the changes to each stay in order. */
    public static void attach(DataStream<RowData> rows, TypeSerializer<RowData> serializer) {
        rows.transform("Collect", Types.VOID, new ClientSink(serializer))
                .uid(UID)
                .forceNonParallel();
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T extends StreamOperator<Void>> T createStreamOperator(StreamOperatorParameters<Void> parameters) {
        return (T) new Operator(parameters, serializer);
    }

    @Override
    public Class<Operator> getStreamOperatorClass(ClassLoader loader) {
        return Operator.class;
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
        return new BatchHolder.Factory(id);
    }

    private static final class Operator extends AbstractStreamOperator<Void>
            implements OneInputStreamOperator<RowData, Void> {
        private static final long serialVersionUID = 1L;

        private final TypeSerializer<RowData> serializer;
        private final transient DataOutputSerializer batch = new DataOutputSerializer(1 << 10);

        Operator(StreamOperatorParameters<Void> parameters, TypeSerializer<RowData> serializer) {
            super(parameters);
            this.serializer = serializer;
        }

        @Override
        public void processElement(StreamRecord<RowData> row) throws Exception {
            if (batch.length() == 0) {
                ProcessingTimeService clock = getProcessingTimeService();
                var unused = clock.registerTimer(clock.getCurrentProcessingTime() + BATCH_MILLIS, time -> offerBatch());
            }
            serializer.serialize(row.getValue(), batch);
            if (batch.length() >= BATCH_BYTES) {
                offerBatch();
            }
        }

        /** The holder ends with the job, and it accepts a further, empty batch only once the client has the last. */
        @Override
        public void finish() throws Exception {
            offerBatch();
            offerBatch();
        }

        /** Blocks until the holder has room, which holds the job back to the client's pace. */
        private void offerBatch() throws Exception {
            var offer = new SerializedValue<CoordinationRequest>(new BatchHolder.Offer(batch.getCopyOfBuffer()));
            batch.clear();
            var coordinators = getContainingTask().getEnvironment().getOperatorCoordinatorEventGateway();
            for (long pause = 1;
                    coordinators
                                    .sendRequestToCoordinator(getOperatorID(), offer)
                                    .get()
                            == BatchHolder.Reply.FULL;
                    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                Thread.sleep(pause);
            }
        }
    }
}
