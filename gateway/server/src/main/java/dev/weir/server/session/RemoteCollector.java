package dev.weir.server.session;

import dev.weir.server.cluster.ClusterJob;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.RpcOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.collect.CollectResultIterator;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;
import org.apache.flink.streaming.api.operators.collect.CollectStreamSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Fetches a job's rows from a remote cluster, through Flink's collecting sink. */
final class RemoteCollector implements LiveQueries.Collector {
    private static final String ID = "weir-collect";

    private @Nullable CollectResultIterator<RowData> results;

    @Override
    public void attach(DataStream<RowData> rows) {
        StreamExecutionEnvironment environment = rows.getExecutionEnvironment();
        TypeSerializer<RowData> serializer = LiveQueries.serializerOf(rows);
        CollectStreamSink<RowData> sink =
                new CollectStreamSink<>(rows, new CollectSinkOperatorFactory<>(serializer, ID));
        sink.name("Collect").uid(ID);
        environment.addOperator(sink.getTransformation());
        results = new CollectResultIterator<>(
                ID,
                serializer,
                ID,
                environment.getCheckpointConfig(),
                environment
                        .getConfiguration()
                        .get(RpcOptions.ASK_TIMEOUT_DURATION)
                        .toMillis());
    }

    @Override
    public CloseableIterator<RowData> rowsOf(ClusterJob job) {
        CollectResultIterator<RowData> rows = Objects.requireNonNull(results);
        rows.setJobClient(job.client());
        return rows;
    }

    @Override
    public void release() {}
}
