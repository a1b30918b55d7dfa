package dev.weir.planner.table;

import dev.weir.engine.JobContext;
import dev.weir.engine.connector.file.FileOptions;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.calc.GuardedLookup;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.StreamDefinition;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Collects what the optimizer wants from a stream. The scan itself is built by Weir's rewrite of the plan. */
public sealed class StreamTableSource
        implements ScanTableSource,
                LookupTableSource,
                SupportsProjectionPushDown,
                SupportsReadingMetadata,
                SupportsWatermarkPushDown
        permits LimitedTableSource {
    private StreamDefinition stream;
    private List<Integer> wanted;
    private List<String> metadata = List.of();
    private @Nullable JobContext lookupJob;
    private boolean setsBadKeysAside;

    StreamTableSource(StreamDefinition stream) {
        this.stream = stream;
        this.wanted =
                IntStream.range(0, stream.columns().getFieldCount()).boxed().toList();
    }

    public StreamDefinition stream() {
        return stream;
    }

    public List<Integer> wanted() {
        return wanted;
    }

    public List<String> metadata() {
        return metadata;
    }

    public final void lookUpFor(JobContext job, boolean setsBadRowsAside) {
        if (!(stream.connector() instanceof Connector.Lookups)) {
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE,
                            "A lookup join needs a PostgreSQL table, but \"" + stream.name() + "\" is a stream.")
                    .near(stream.name().name());
        }
        lookupJob = job;
        setsBadKeysAside = setsBadRowsAside;
    }

    @Override
    public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
        return LookupFunctionProvider.of(lookup(context));
    }

    final LookupFunction lookup(LookupContext context) {
        if (lookupJob == null) {
            return new Unplanned();
        }
        RowType columns = stream.columns(wanted);
        int[] keys = Arrays.stream(context.getKeys()).mapToInt(path -> path[0]).toArray();
        LookupFunction table = ((Connector.Lookups) stream.connector()).lookup(lookupJob, stream, wanted, keys);
        var keyColumns = new RowType(
                IntStream.of(keys).mapToObj(columns.getFields()::get).toList());
        return setsBadKeysAside ? new GuardedLookup(table, stream.name().toString(), keyColumns) : table;
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment env) {
                throw new WeirException(
                        ErrorCode.NOT_SUPPORTED, "This statement can't read the stream \"" + stream.name() + "\".");
            }

            @Override
            public boolean isBounded() {
                return !stream.isLive();
            }
        };
    }

    @Override
    public ChangelogMode getChangelogMode() {
        if (!stream.holdsChanges()) {
            return ChangelogMode.insertOnly();
        }
        // With a key, Flink keeps each row, so a change need not say what was there and may come twice.
        return stream.key().isEmpty() ? ChangelogMode.all() : ChangelogMode.upsert();
    }

    @Override
    public boolean supportsNestedProjection() {
        return false;
    }

    @Override
    public void applyProjection(int[][] projectedFields, DataType producedDataType) {
        wanted = Arrays.stream(projectedFields).map(path -> path[0]).toList();
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return stream.connector().metadata(stream);
    }

    @Override
    public void applyReadableMetadata(List<String> metadataKeys, DataType producedDataType) {
        metadata = List.copyOf(metadataKeys);
    }

    @Override
    public void applyWatermark(WatermarkStrategy<RowData> strategy) {
        // The strategy is driven by a timer. The rewrite takes the expressions behind it from the plan instead.
    }

    @Override
    public StreamTableSource copy() {
        StreamTableSource copy = another();
        copy.wanted = wanted;
        copy.metadata = metadata;
        return copy;
    }

    /** A new source of the same class and stream. */
    StreamTableSource another() {
        return new StreamTableSource(stream);
    }

    /** Reads only the files of these partitions. */
    public void keepOnly(List<Map<String, String>> partitions) {
        stream = FileOptions.inPartitions(stream, partitions);
    }

    final void narrowTo(StreamDefinition narrower) {
        stream = narrower;
    }

    @Override
    public String asSummaryString() {
        return stream.name().toString();
    }

    /** What the optimizer is shown when it asks, before there is a job, whether lookups are synchronous. */
    static final class Unplanned extends LookupFunction {
        private static final long serialVersionUID = 1L;

        @Override
        public Collection<RowData> lookup(RowData key) {
            throw new IllegalStateException("This lookup join was not planned by Weir");
        }
    }
}
