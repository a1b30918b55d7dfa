package dev.weir.engine.reader;

import dev.weir.engine.ledger.LedgerReporter;
import java.util.Objects;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.operators.coordination.CoordinatorStore;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Flink's source for any stream. A graph that has one must pass through {@link StreamSourceOperator#install}. */
public final class StreamSource implements Source<RowData, PartitionSplit, @Nullable Void>, LedgerReporter {
    private static final long serialVersionUID = 1L;

    private final StreamRead read;
    private transient @Nullable CoordinatorStore coordinators;

    private StreamSource(StreamRead read) {
        this.read = read;
    }

    /**
     * One task reads all of a stream's partitions. The job must have object reuse on.
     *
     * @param output the type of the rows that the read's program finishes
     */
    public static Transformation<RowData> of(StreamRead read, RowType output) {
        var source = new SourceTransformation<>(
                "Read " + read.stream().name(),
                new StreamSource(read),
                WatermarkStrategy.noWatermarks(),
                InternalTypeInfo.of(output),
                1);
        if (read.isAligned()) {
            source.setCoLocationGroupKey("weir-streams");
        }
        return source;
    }

    StreamRead read() {
        return read;
    }

    /** Called in the JobManager, before an enumerator is made. */
    void setCoordinators(CoordinatorStore store) {
        coordinators = store;
    }

    @Override
    public Boundedness getBoundedness() {
        return read.follows() ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
    }

    @Override
    public StreamSourceReader createReader(SourceReaderContext context) {
        return new StreamSourceReader(context, read);
    }

    @Override
    public PartitionEnumerator createEnumerator(SplitEnumeratorContext<PartitionSplit> context) {
        return new PartitionEnumerator(
                context,
                Objects.requireNonNull(coordinators, "The source's operator was not installed"),
                read.follows());
    }

    @Override
    public PartitionEnumerator restoreEnumerator(SplitEnumeratorContext<PartitionSplit> context, @Nullable Void state) {
        return createEnumerator(context);
    }

    @Override
    public SimpleVersionedSerializer<PartitionSplit> getSplitSerializer() {
        return PartitionSplit.SERIALIZER;
    }

    @Override
    public SimpleVersionedSerializer<@Nullable Void> getEnumeratorCheckpointSerializer() {
        return StateText.serializer(Void.class);
    }
}
