package dev.weir.server.job.run;

import dev.weir.engine.collect.BatchHolder;
import dev.weir.engine.collect.ClientSink;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.planning.PreparedJob;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.io.function.Uncheck;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestGateway;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.util.CloseableIterator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The changes of a query that a client follows. Its job keeps nothing in PostgreSQL, and ends when this is closed. Rows
 * come only while the query's grants last, and errors only in Weir's words.
 */
public final class StreamedRows implements CloseableIterator<RowData> {
    private static final Logger LOG = LoggerFactory.getLogger(StreamedRows.class);
    private static final long LONGEST_PAUSE_MILLIS = 100;

    private final Secrets secrets;
    private final NeededGrants grants;
    private final TypeSerializer<RowData> serializer;
    private final ClusterJob job;
    private final DataInputDeserializer batch = new DataInputDeserializer();
    private long batches;
    private long checkedAt = System.nanoTime();

    public StreamedRows(Cluster cluster, PreparedJob plan, String name) {
        secrets = plan.secrets();
        grants = plan.grants();
        serializer = new RowDataSerializer(plan.job().shape().columns());
        StreamGraph graph = plan.job().build((rows, ledger) -> {
            // A second run would send the first one's rows again.
            ledger.getExecutionEnvironment()
                    .configure(new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "none"));
            ClientSink.attach(Objects.requireNonNull(rows), serializer.duplicate());
            ledger.sinkTo(new DiscardingSink<>());
        });
        graph.setJobName(name);
        graph.setJobId(JobID.generate());
        job = cluster.submit(graph, plan.jars());
    }

    public JobClient client() {
        return job.client();
    }

    @Override
    public boolean hasNext() {
        try {
            for (long pause = 1;
                    batch.available() == 0 && !fetch();
                    pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                if (Waiting.atMost(Duration.ofMillis(pause), job.end())) {
                    job.awaitFailure().ifPresent(failure -> {
                        throw failure;
                    });
                    return false;
                }
            }
            requireGrants();
            return true;
        } catch (RuntimeException e) {
            throw secrets.hide(JobFailures.explain(e));
        }
    }

    /** A request fails while the job is starting and once it has ended, and may be sent again. */
    private boolean fetch() {
        var reply = ((CoordinationRequestGateway) job.client())
                .sendCoordinationRequest(ClientSink.UID, new BatchHolder.Fetch(batches))
                .exceptionally(failure -> {
                    LOG.debug("The rows of a query could not be fetched", failure);
                    return BatchHolder.Batch.EMPTY;
                });
        batch.setBuffer(((BatchHolder.Batch) Waiting.get(reply)).rows());
        batches += batch.available() > 0 ? 1 : 0;
        return batch.available() > 0;
    }

    private void requireGrants() {
        if (System.nanoTime() - checkedAt > NeededGrants.CHECK_INTERVAL.toNanos()) {
            checkedAt = System.nanoTime();
            grants.revoked().ifPresent(denial -> {
                close();
                throw denial;
            });
        }
    }

    @Override
    public RowData next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return Uncheck.get(() -> serializer.deserialize(batch));
    }

    @Override
    public void close() {
        job.client().cancel();
    }
}
