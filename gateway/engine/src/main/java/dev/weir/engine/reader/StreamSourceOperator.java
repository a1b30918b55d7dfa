package dev.weir.engine.reader;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.eventtime.WatermarkAlignmentParams;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.apache.flink.runtime.source.coordinator.SourceCoordinatorProvider;
import org.apache.flink.runtime.source.event.IsProcessingBacklogEvent;
import org.apache.flink.runtime.taskmanager.TaskManagerRuntimeInfo;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.SourceOperator;
import org.apache.flink.streaming.api.operators.SourceOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.table.data.RowData;

/**
 * Flink's operator for sources, with what its source API does not offer. The reader gets the operator's own output,
 * which has the ledger's side output and costs no further calls for each row. It also gets a turn before each
 * checkpoint's barrier, to report its progress. The enumerator gets the store that a job's coordinators share.
 */
public final class StreamSourceOperator extends SourceOperator<RowData, PartitionSplit> {
    private static final long serialVersionUID = 1L;

    private StreamSourceOperator(
            StreamOperatorParameters<RowData> parameters, StreamSource source, TaskManagerRuntimeInfo worker) {
        super(
                parameters,
                source::createReader,
                parameters
                        .getOperatorEventDispatcher()
                        .getOperatorEventGateway(parameters.getStreamConfig().getOperatorID()),
                source.getSplitSerializer(),
                WatermarkStrategy.noWatermarks(),
                parameters.getProcessingTimeService(),
                worker.getConfiguration(),
                worker.getTaskManagerExternalAddress(),
                /* emitProgressiveWatermarks= */ false,
                parameters.getContainingTask().getCanEmitBatchOfRecords(),
                Map.of(),
                /* supportsSplitReassignmentOnRecovery= */ false,
                /* pauseSourcesUntilFirstCheckpoint= */ false);
        parameters.getOperatorEventDispatcher().registerEventHandler(getOperatorID(), this);
    }

    /** Has this operator run each {@link StreamSource} among the transformations that the graph was made of. */
    public static StreamGraph install(StreamGraph graph, Collection<Transformation<?>> transformations) {
        for (Transformation<?> step : transformations) {
            if (step instanceof SourceTransformation<?, ?, ?> any && any.getSource() instanceof StreamSource source) {
                graph.getStreamNode(step.getId()).setOperatorFactory(new Factory(source));
            }
        }
        return graph;
    }

    /** Empty unless the node reads a stream. */
    public static Optional<StreamRead> readOf(StreamNode node) {
        return node.getOperatorFactory() instanceof Factory factory
                ? Optional.of(factory.source.read())
                : Optional.empty();
    }

    @Override
    public void open() throws Exception {
        reader().open(this, output);
        super.open();
        reader().awaitStart();
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        reader().beforeBarrier();
    }

    /** What Flink calls a backlog is here a pause in checkpoints, which is nothing for operators to act on. */
    @Override
    public void handleOperatorEvent(OperatorEvent event) {
        if (!(event instanceof IsProcessingBacklogEvent)) {
            super.handleOperatorEvent(event);
        }
    }

    private StreamSourceReader reader() {
        return (StreamSourceReader) getSourceReader();
    }

    private static final class Factory extends SourceOperatorFactory<RowData> {
        private static final long serialVersionUID = 1L;

        private final StreamSource source;

        Factory(StreamSource source) {
            super(source, WatermarkStrategy.noWatermarks());
            this.source = source;
        }

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <T extends StreamOperator<RowData>> T createStreamOperator(
                StreamOperatorParameters<RowData> parameters) {
            var task = parameters.getContainingTask().getEnvironment();
            return (T) new StreamSourceOperator(parameters, source, task.getTaskManagerInfo());
        }

        @Override
        public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
            return new SourceCoordinatorProvider<>(
                    name, id, source, 1, WatermarkAlignmentParams.WATERMARK_ALIGNMENT_DISABLED, null) {
                private static final long serialVersionUID = 1L;

                @Override
                public OperatorCoordinator getCoordinator(OperatorCoordinator.Context context) {
                    source.setCoordinators(context.getCoordinatorStore());
                    return super.getCoordinator(context);
                }
            };
        }
    }
}
